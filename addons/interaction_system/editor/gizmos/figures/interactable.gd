@tool
extends RefCounted
# The point that must be in view, its front, and the sides and approach point of each option.

const Sketch := preload("../sketch.gd")

const COLOR := Color("5fffd7")
const _FAN_RADIUS := 0.5
# Each further fan is this much wider, so that two can be told apart.
const _FAN_SPACING := 0.1
const _RIB_ANGLE := TAU / 24.0
const _FOOTPRINT := 0.2


static func draw(usable: InteractableNode, sketch: Sketch) -> void:
	sketch.diamond(Vector3.ZERO, 0.04)
	sketch.arrow(Vector3.FORWARD * 0.04, Vector3.FORWARD * 0.2)
	if sketch.is_detailed and usable.max_distance >= 0.0:
		sketch.sphere(Vector3.ZERO, usable.max_distance)
		sketch.distance_knob(&"max_distance", Vector3.ZERO, Vector3.FORWARD)
	var radius := _FAN_RADIUS
	for option: InteractionOption in usable.options:
		if option == null:
			continue
		var span := option.side_to - option.side_from
		if absf(span) < TAU - 0.0001:
			_draw_fan(option.side_from, fposmod(span, TAU), radius, sketch)
			radius += _FAN_SPACING
		var goal := usable.get_node_or_null(option.approach_point) as Node3D
		if goal != null and Sketch.has_volume(goal.global_transform):
			_draw_approach(goal.global_transform.orthonormalized(), sketch)


static func _draw_fan(from: float, span: float, radius: float, sketch: Sketch) -> void:
	var first := Vector3.FORWARD.rotated(Vector3.UP, from) * radius
	sketch.arc(Vector3.ZERO, Vector3.UP, first, span)
	var gaps := maxi(roundi(span / _RIB_ANGLE), 1)
	for index in gaps + 1:
		var rib := first.rotated(Vector3.UP, span * index / gaps)
		sketch.line(Vector3.ZERO if index % gaps == 0 else rib * 0.85, rib)


static func _draw_approach(goal: Transform3D, sketch: Sketch) -> void:
	var own := sketch.pen
	sketch.dashes(Vector3.ZERO, sketch.from_world(goal.origin))
	sketch.pen = goal
	sketch.circle(Vector3.ZERO, Vector3.UP, _FOOTPRINT)
	sketch.arrow(Vector3.ZERO, Vector3.FORWARD * _FOOTPRINT * 1.6, 0.08)
	sketch.pen = own
