@tool
extends RefCounted
# A hand as it holds the anchor, its shaft, and how near a hand must come.

const Anatomy := preload("../../setup/anatomy.gd")
const Sketch := preload("../sketch.gd")

const COLOR := Color("7fe0a0")
const _SHAFT_RADIUS := 0.03


static func draw(point: GripPoint, sketch: Sketch) -> void:
	var anchor: Variant = point.resolve_anchor()
	# With its socket missing it cannot be taken, and has a warning.
	if anchor == null or not Sketch.has_volume(anchor):
		return
	var frame: Transform3D = anchor
	# A mirrored item does not turn a left hand into a right one.
	sketch.pen = Transform3D(frame.basis.get_rotation_quaternion(), frame.origin)
	sketch.hand(
		point, InteractionSystem.HAND_RIGHT if point.mirror_for_left_hand else point.allowed_hand
	)
	# Unlike the radius, the shaft grows with the item.
	var half := Vector3.UP * frame.basis.y.length() / 2.0
	if point.shaft_length > 0.0:
		sketch.tube(-half * point.shaft_length, half * point.shaft_length, _SHAFT_RADIUS)
	if not sketch.is_detailed:
		return
	sketch.sphere(Vector3.ZERO, point.radius)
	sketch.distance_knob(&"radius", Vector3.ZERO, Vector3.RIGHT)
	if point.shaft_length > 0.0:
		sketch.distance_knob(&"shaft_length", Vector3.ZERO, half)
	if point.mirror_for_left_hand:
		_draw_mirror_image(point, sketch)


static func _draw_mirror_image(point: GripPoint, sketch: Sketch) -> void:
	var item := point.get_parent_node_3d()
	while item and not Anatomy.is_grabbable(item):
		item = item.get_parent_node_3d()
	if item and Sketch.has_volume(item.global_transform):
		var frame := Transform3D(item.global_basis.get_rotation_quaternion(), item.global_position)
		sketch.pen = frame * Transform3D.FLIP_X * frame.inverse() * sketch.pen * Transform3D.FLIP_X
		sketch.hand(point, InteractionSystem.HAND_LEFT)
