@tool
extends RefCounted
# What a hand reaches: its ray, the sphere at its palm, or its cone.

const Sketch := preload("../sketch.gd")

const COLOR := Color("5fd7ff")
# How much of a cone is shown when triggers decide its reach.
const _OPEN_CONE_LENGTH := 1.0


static func draw(hand: InteractorNode, sketch: Sketch) -> void:
	var palm := hand.palm_offset.origin
	match hand.search_mode:
		InteractorNode.SEARCH_RAY:
			_draw_ray(hand, sketch)
		InteractorNode.SEARCH_NEAR:
			sketch.sphere(palm, hand.near_radius)
			sketch.distance_knob(&"near_radius", palm, Vector3.RIGHT)
			if hand.distance_grab:
				_draw_ray(hand, sketch)
		InteractorNode.SEARCH_CONE:
			_draw_cone(hand, sketch)
	if not sketch.is_detailed:
		return
	sketch.circle(Vector3.ZERO, Vector3.UP, hand.nearby_radius)
	if hand.grab_offset != Vector3.ZERO and Sketch.has_volume(hand.palm_offset):
		var carried := hand.palm_offset.orthonormalized() * hand.grab_offset
		sketch.dashes(palm, carried)
		sketch.diamond(carried, 0.03)


static func _draw_ray(hand: InteractorNode, sketch: Sketch) -> void:
	var end := Vector3.FORWARD * hand.trace_distance
	sketch.arrow(Vector3.ZERO, end, 0.1)
	if hand.trace_radius > 0.0:
		sketch.tube(Vector3.ZERO, end, hand.trace_radius)
	sketch.distance_knob(&"trace_distance", Vector3.ZERO, Vector3.FORWARD)


static func _draw_cone(hand: InteractorNode, sketch: Sketch) -> void:
	var half := hand.interaction_angle / 2.0
	if hand.triggers.any(is_instance_valid):
		sketch.cone(half, _OPEN_CONE_LENGTH, 8)
		return
	var end := Vector3.FORWARD * hand.trace_distance
	sketch.cone(half, hand.trace_distance)
	sketch.dashes(Vector3.ZERO, end)
	for axis: Vector3 in [Vector3.UP, Vector3.RIGHT]:
		sketch.arc(Vector3.ZERO, axis, end.rotated(axis, -half), 2.0 * half)
	sketch.distance_knob(&"trace_distance", Vector3.ZERO, Vector3.FORWARD)
