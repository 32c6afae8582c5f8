extends RefCounted
# Moves a body over a climbable by the movement keys. Not part of the public API.

const Body := preload("climbing_body.gd")
const Extent := preload("extent.gd")
const Ledge := preload("ledge.gd")

const _GAP := 0.05
const _APPROACH_SPEED := 4.0
const _SIDEWAYS_SHARE := 0.6
# A surface that faces up or down more than this is the ladder's end, or a rung's top.
const _STEEPEST := 0.7
# A player who stands this far above the ladder's foot is on its landing.
const _LANDING_HEIGHT := 1.0

# Points to go through before the keys count again, in the wall's frame.
var way := PackedVector3Array()
# Whether the player has got off at the top or at the foot.
var is_left := false

var _body: Body
var _extent: Extent
# A point of the ladder's face and the directions up it and into it, in the wall's frame.
var _point: Vector3
var _rising: Vector3
var _inward: Vector3
var _radius: float
# From the pawn's origin up to its feet and to its top.
var _height: Vector2


# Only while the body can move.
func _init(body: Body, hand: InteractorNode) -> void:
	_body = body
	_extent = Extent.new(body.wall)
	var up := body.get_up()
	var place := body.pawn.global_position
	var hit := _aim(hand)
	var point: Vector3 = hit.get("position", _extent.find_nearest(hand.global_position))
	var inward := _find_inward(point - place, hit.get("normal", up))
	_height = body.measure(up)
	# A turned box is wider than the capsule in it.
	_radius = body.measure(body.pawn.global_basis.x.normalized()).y + _GAP * body.scale
	var foot := _extent.measure(up, place).x - _height.x
	if foot < -_LANDING_HEIGHT * body.scale and body.is_standing():
		var far_side := _extent.measure(inward, place).y
		var out := inward * (far_side + _radius) + (point - place).slide(up).slide(inward)
		if _can_step_out(out):
			way = [body.wall.to_local(place + out)]
			point += inward * (far_side - (point - place).dot(inward))
			inward = -inward
	var basis := body.wall.global_basis.orthonormalized()
	var rising := _nearest_axis(basis, up)
	if absf(rising.dot(inward)) > _STEEPEST or absf(rising.dot(up)) < _STEEPEST:
		rising = up
	_point = body.wall.to_local(point)
	_rising = rising * basis
	_inward = inward.slide(rising).normalized() * basis


func advance(keys: Vector2, speed: float, delta: float, takes_ledges: bool) -> void:
	var basis := _body.wall.global_basis.orthonormalized()
	var rising := basis * _rising
	var inward := basis * _inward
	var right := inward.cross(rising)
	var place := _body.pawn.global_position
	var up := _body.get_up()
	var feet := place + up * _height.x
	var step := speed * _body.scale * delta
	var approach := _APPROACH_SPEED * _body.scale * delta

	var room := _extent.measure(rising, feet)
	# At the foot, the hands are still on it.
	room.x -= _height.y - _height.x
	var rise := clampf(-keys.y * step, minf(room.x, 0.0), maxf(room.y, 0.0))
	var sides := _extent.measure(right, place)
	var aside := clampf(keys.x * step * _SIDEWAYS_SHARE, sides.x, sides.y)
	# On a leaning ladder the feet are nearest to it.
	var point := _body.wall.to_global(_point)
	var gap := (point - feet).dot(inward) - _radius
	var closing := (inward * maxf(gap, 0.0)).slide(up) + right * aside
	var gone := _body.move(rising * rise + closing.limit_length(maxf(approach, step)))

	if keys.y > 0.0 and gap < approach and _body.character and _body.is_standing():
		is_left = true
	elif keys.y < 0.0 and gap < approach and gone.dot(rising) < -keys.y * step / 2.0:
		var hold := feet + inward * (gap + _radius)
		if takes_ledges:
			way = Ledge.find_way(_body, hold, inward.slide(up).normalized(), Vector2(-INF, INF))
		is_left = not way.is_empty()


func _aim(hand: InteractorNode) -> Dictionary:
	var from := hand.global_position
	var reach := -hand.global_basis.z.normalized() * hand.trace_distance * _body.scale
	var query := PhysicsRayQueryParameters3D.create(from, from + reach, hand.collision_mask)
	query.collide_with_areas = _body.wall is not PhysicsBody3D
	if _body.character:
		query.exclude = [_body.character.get_rid()]
	var hit := hand.get_world_3d().direct_space_state.intersect_ray(query)
	var met := hit.get("collider") as Node
	return hit if met and (met == _body.wall or _body.wall.is_ancestor_of(met)) else {}


# A ladder is climbed on its broad side, whichever rung or rail the ray has met.
func _find_inward(toward: Vector3, normal: Vector3) -> Vector3:
	var up := _body.get_up()
	var basis := _body.wall.global_basis.orthonormalized()
	var place := _body.pawn.global_position
	var thinnest := Vector3.ZERO
	var least := _body.scale * 0.5
	for axis: Vector3 in [basis.x, basis.y, basis.z]:
		var span := _extent.measure(axis, place)
		if absf(axis.dot(up)) < _STEEPEST and span.y - span.x < least and span.x * span.y > 0.0:
			least = span.y - span.x
			thinnest = axis * signf(span.x)
	if thinnest == Vector3.ZERO:
		thinnest = -normal if absf(normal.dot(up)) < _STEEPEST else toward
	var inward := thinnest.slide(up)
	return basis.z.slide(up).normalized() if inward.is_zero_approx() else inward.normalized()


func _can_step_out(out: Vector3) -> bool:
	var up := _body.get_up() * _body.scale
	return not _body.probe(up * _GAP, out) and not _body.probe(out, -up * _LANDING_HEIGHT / 2.0)


func _nearest_axis(basis: Basis, direction: Vector3) -> Vector3:
	var axis := basis[(direction * basis).abs().max_axis_index()]
	return axis * signf(axis.dot(direction))
