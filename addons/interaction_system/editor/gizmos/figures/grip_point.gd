@tool
extends RefCounted
# A hand as it holds the anchor, and how near a hand must come.

const Sketch := preload("../sketch.gd")

const COLOR := Color("7fe0a0")


static func draw(point: GripPoint, sketch: Sketch) -> void:
	var anchor: Variant = point.resolve_anchor()
	# With its socket missing it cannot be taken, and has a warning.
	if anchor == null or not Sketch.has_volume(anchor):
		return
	var frame: Transform3D = anchor
	# A mirrored item does not turn a left hand into a right one.
	sketch.pen = Transform3D(frame.basis.get_rotation_quaternion(), frame.origin)
	sketch.hand(point.allowed_hand)
	if sketch.is_detailed:
		sketch.sphere(Vector3.ZERO, point.radius)
		sketch.distance_knob(&"radius", Vector3.ZERO, Vector3.RIGHT)
