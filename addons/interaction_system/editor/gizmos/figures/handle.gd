@tool
extends RefCounted
# The axis and the travel of a handle, with its ends and detents. A free item shows nothing.

const Sketch := preload("../sketch.gd")

const COLOR := Color("d0ff5f")
const _SHORTEST_LEVER := 0.05
const _DEFAULT_LEVER := 0.2
const _TICK := 0.02
const _MOST_TICKS := 128
# Travel of more than a turn is a spiral, which widens by this fraction with each turn.
const _GROWTH := 0.15


static func draw(item: ManipulationNode, sketch: Sketch) -> void:
	var profile := item.profile
	if profile == null or profile.constraint == ManipulationProfile.CONSTRAINT_NONE:
		return
	var part := item.get_parent() as Node3D
	if part == null or profile.constraint_axis.is_zero_approx():
		return
	if not Sketch.has_volume(part.global_transform):
		return
	sketch.pen = part.global_transform.orthonormalized()
	var grip := _find_grip(part, profile, sketch)
	if profile.constraint == ManipulationProfile.CONSTRAINT_ROTARY:
		_draw_turn(profile, grip, sketch)
	elif profile.constraint == ManipulationProfile.CONSTRAINT_JOYSTICK:
		_draw_tilt(profile, grip, sketch)
	else:
		_draw_slide(profile, grip, sketch)


static func _draw_slide(profile: ManipulationProfile, grip: Vector3, sketch: Sketch) -> void:
	var axis := profile.constraint_axis.normalized()
	var from := grip + axis * profile.minimum_distance
	var to := grip + axis * profile.maximum_distance
	sketch.arrow(from, to)
	sketch.diamond(grip, _TICK / 2.0)
	sketch.circle(from, axis, 2.0 * _TICK)
	sketch.circle(to, axis, 2.0 * _TICK)
	for stop in _list_stops(profile):
		sketch.circle(from.lerp(to, stop), axis, _TICK)


static func _draw_tilt(profile: ManipulationProfile, grip: Vector3, sketch: Sketch) -> void:
	var axis := profile.constraint_axis.normalized()
	var length := maxf(grip.dot(axis), _SHORTEST_LEVER)
	sketch.arrow(Vector3.ZERO, axis * length, _TICK)
	sketch.pen *= Transform3D(Basis(Quaternion(Vector3.FORWARD, axis)))
	sketch.cone(clampf(profile.maximum_angle, 0.0, PI / 2.0), length)


static func _draw_turn(profile: ManipulationProfile, grip: Vector3, sketch: Sketch) -> void:
	var axis := profile.constraint_axis.normalized()
	var hub := grip.project(axis)
	var lever := grip - hub
	if lever.length() < _SHORTEST_LEVER:
		lever = Sketch.facing(axis).y * _DEFAULT_LEVER
	var reach := maxf(lever.length(), hub.length() + _DEFAULT_LEVER)
	sketch.arrow(-axis * reach, axis * reach)

	var span := profile.maximum_angle - profile.minimum_angle
	var growth := minf(_GROWTH * absf(span) / TAU, 1.0) if absf(span) > TAU else 0.0
	var first := lever.rotated(axis, profile.minimum_angle)
	var last := first.rotated(axis, span) * (1.0 + growth)
	sketch.arc(hub, axis, first, span, growth)
	sketch.arrowhead(hub + last, axis.cross(last) * span, 2.0 * _TICK)
	sketch.line(hub, hub + first)
	sketch.line(hub, hub + last)
	sketch.dashes(hub, hub + lever)
	for stop in _list_stops(profile):
		var spoke := first.rotated(axis, span * stop) * (1.0 + growth * stop)
		var tick := spoke.normalized() * _TICK
		sketch.line(hub + spoke - tick, hub + spoke + tick)


# The detents, as fractions of the travel. A single one is at zero travel, which is always marked.
static func _list_stops(profile: ManipulationProfile) -> PackedFloat32Array:
	var stops := PackedFloat32Array()
	if profile.detents > 1 and profile.detents <= _MOST_TICKS:
		for index in profile.detents:
			stops.append(index / (profile.detents - 1.0))
	return stops


# Where a hand is likely to take it: at a grip point, or else at the shape that is farthest from a
# crank's axis, or foremost on a drawer.
static func _find_grip(part: Node3D, profile: ManipulationProfile, sketch: Sketch) -> Vector3:
	for point: GripPoint in part.find_children("*", "GripPoint"):
		var anchor: Variant = point.resolve_anchor()
		if anchor != null:
			return sketch.from_world((anchor as Transform3D).origin)
	var axis := profile.constraint_axis.normalized()
	var turns := profile.constraint == ManipulationProfile.CONSTRAINT_ROTARY
	var grip := Vector3.ZERO
	var best := -INF
	for shape: Node3D in part.find_children("*", "CollisionShape3D"):
		var place := sketch.from_world(shape.global_position)
		var score := place.slide(axis).length() if turns else place.dot(axis)
		if score > best:
			best = score
			grip = place
	return grip
