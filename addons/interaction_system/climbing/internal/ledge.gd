extends RefCounted
# Finds a way for a climbing body onto the ledge before it. Not part of the public API.

const Body := preload("climbing_body.gd")

const _RISE_STEP := 0.2
const _RISES := 10
# The body's middle ends up this far past the hold.
const _OVERSTEP := 0.4
# A ladder may stand this far above its landing.
const _DROP := 1.2
const _CLEARANCE := 0.02


# The points to go through, in the wall's frame. Empty unless there is a floor beyond `hold`, in the
# level direction `inward`, whose height from `hold` is within `heights`.
static func find_way(
	body: Body, hold: Vector3, inward: Vector3, heights: Vector2
) -> PackedVector3Array:
	var up := body.get_up()
	var start := body.pawn.global_position
	var across := inward * (maxf((hold - start).dot(inward), 0.0) + _OVERSTEP * body.scale)
	for step in _RISES if body.character else 0:
		var rise := up * (_CLEARANCE + step * _RISE_STEP) * body.scale
		var ceiling := body.probe(Vector3.ZERO, rise)
		rise = ceiling.get("travel", rise)
		if not body.probe(rise, across):
			var landing := body.probe(rise + across, -up * (_RISE_STEP + _DROP) * body.scale)
			var height := (landing.get("point", hold) - hold).dot(up) as float
			if not body.is_floor(landing) or height < heights.x or height > heights.y:
				break
			var lowest := rise + (landing["travel"] as Vector3) + up * _CLEARANCE * body.scale
			if lowest.dot(up) > 0.0 and not body.probe(lowest, across):
				rise = lowest
			return [body.wall.to_local(start + rise), body.wall.to_local(start + rise + across)]
		if ceiling:
			break
	return []
