extends RefCounted
# Keeps a VR player's body under its head, and moves the two together. Not part of the public API.

# gdlint: disable=load-constant-name
const _Flight := preload("climb_flight.gd")
const _Parts := preload("../../ui/internal/parts.gd")
const _Rider := preload("rider.gd")
# gdlint: enable=load-constant-name
# The head may move this far before the body does. Other peers get the body and the hands by
# different roads, so their view of the hands is steadiest while the body is still.
const _SLACK := 0.1
const _HEAD_RADIUS := 0.12
const _MIN_HEIGHT := 0.6
const _MAX_HEIGHT := 2.2
const _HEIGHT_STEP := 0.05
const _MAX_SLIDES := 3
# A capsule that stands on a slope is this much above the point under its middle, at most.
const _CLEARANCE := 0.1

var rider: _Rider
var flight: _Flight
# The world scale, which multiplies every length here.
var scale := 1.0

var _body: CharacterBody3D
var _shape: CollisionShape3D
var _head: Node3D
var _origin: Node3D
var _hands: Array[InteractorNode]
var _has_physics_thread: bool = ProjectSettings.get_setting_with_override(
	"physics/3d/run_on_separate_thread"
)


func _init(
	body: CharacterBody3D, shape: CollisionShape3D, head: Node3D, hands: Array[InteractorNode]
) -> void:
	_body = body
	_shape = shape
	_head = head
	_origin = head.get_parent()
	_hands = hands
	rider = _Rider.new(body, hands[0])
	flight = _Flight.new(body, hands[0], rider, Callable())


# Call in every frame, and in every tick before the body moves.
func follow_ground() -> void:
	if flight.is_climbing:
		flight.follow_wall()
	else:
		rider.follow()


func fit_height() -> void:
	var capsule := _shape.get_shape() as CapsuleShape3D
	if not capsule:
		return
	var wanted := _body.to_local(_head.get_global_position()).y / scale + _HEAD_RADIUS
	var growth := clampf(wanted, _MIN_HEIGHT, _MAX_HEIGHT) * scale - capsule.get_height()
	if absf(growth) < _HEIGHT_STEP * scale:
		return
	if growth < 0.0 or not _body.test_move(_body.global_transform, Vector3.UP * growth):
		capsule.height += growth
		_shape.position.y = capsule.height / 2.0


# Called in frames as well as in ticks. A body that followed a smooth head in steps would put those
# steps into the hands' poses, which are relative to it, and so into a throw.
func follow_head() -> void:
	var lean := _get_lean()
	if (
		lean.length() <= _SLACK * scale
		or (_has_physics_thread and not Engine.is_in_physics_frame())
	):
		return
	# Between ticks, the wall of a ship is not where it is seen.
	if flight.is_climbing and not flight.can_move():
		return
	var start := _body.global_position
	var motion := lean - lean.limit_length(_SLACK * scale)
	for slide in _MAX_SLIDES:
		if motion.length() < _body.safe_margin:
			break
		var collision := _body.move_and_collide(motion)
		motion = (
			collision.get_remainder().slide(collision.get_normal()) if collision else Vector3.ZERO
		)
	_shift_play_area((start - _body.global_position).slide(Vector3.UP))


func hold_head_back(max_lean: float) -> void:
	var lean := _get_lean()
	if lean.length() >= minf(_SLACK, max_lean) * scale:
		_shift_play_area(lean.limit_length(minf(max_lean * scale, _find_headroom(lean))) - lean)


func walk(velocity: Vector3, delta: float) -> void:
	if flight.is_climbing:
		return
	if flight.is_flying:
		velocity += flight.get_momentum()
	velocity.y = _body.get_velocity().y
	if not _body.is_on_floor():
		velocity += _body.get_gravity() * delta
	_body.set_velocity(velocity)
	_body.move_and_slide()
	rider.review()
	if flight.is_flying:
		flight.review()


# Puts the body at `feet` with the head right above it.
func place(feet: Vector3, angle: float) -> void:
	flight.stop()
	rider.step_off()
	_body.global_rotate(Vector3.UP, angle)
	_body.global_position = feet
	_body.velocity = Vector3.ZERO
	_shift_play_area(-_get_lean())
	announce_jump()


# The body stays where it is, as there may be no room for it anywhere else.
func turn(angle: float) -> void:
	var head := _head.global_position
	_body.global_rotate(Vector3.UP, angle)
	_shift_play_area(head - _head.global_position)


# Takes back a move of the head that the player has not made.
func undo_head_jump(jump: Vector3) -> void:
	_shift_play_area(-jump)
	announce_jump()


# The first thing between two points that is neither the player nor carried in its hands.
func cast(from: Vector3, to: Vector3, more_layers := 0) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, _body.collision_mask | more_layers)
	var space := _body.get_world_3d().direct_space_state
	var hit := space.intersect_ray(query)
	while hit and _is_own(hit["collider"] as Node):
		var passed := query.exclude
		passed.append(hit["rid"])
		query.exclude = passed
		hit = space.intersect_ray(query)
	return hit


func can_stand_on(hit: Dictionary, floor_mask: int) -> bool:
	var ground: Object = hit.get("collider")
	if not hit or (ground and ground.is_class("SoftBody3D")):
		return false
	# A boat that the player is on is the only such body to walk about on.
	if (ground is RigidBody3D or ground is CharacterBody3D) and ground != _hands[0].get_ground():
		return false
	var normal: Vector3 = hit["normal"]
	var layers := PhysicsServer3D.body_get_collision_layer(hit["rid"])
	if layers & floor_mask == 0 or normal.angle_to(Vector3.UP) > _body.floor_max_angle:
		return false
	var there := Transform3D(_body.global_basis, hit["position"] + Vector3.UP * _CLEARANCE * scale)
	return not _body.test_move(there, Vector3.ZERO, null, _body.safe_margin, true)


func _is_own(node: Node) -> bool:
	if not node:
		return false
	if node == _body or _body.is_ancestor_of(node):
		return true
	for hand in _hands:
		var held := hand.get_held_target()
		if held and (held == node or held.is_ancestor_of(node)):
			return not _blocks_holder(held, node as PhysicsBody3D)
	return false


# An item that does not follow the hand, such as a door, stays solid to the body.
func _blocks_holder(held: Node, part: PhysicsBody3D) -> bool:
	if _Parts.is_climbable(held):
		return true
	if not part or _body in part.get_collision_exceptions():
		return false
	return _Parts.find_manipulation(held) != null


func _get_lean() -> Vector3:
	return (_head.get_global_position() - _body.get_global_position()).slide(Vector3.UP)


# How far the head can lean the way that it does before it meets a wall.
func _find_headroom(lean: Vector3) -> float:
	if lean.length() < _SLACK * scale:
		return INF
	var neck := _head.global_position - lean
	var hit := cast(neck, _head.global_position + lean.normalized() * _HEAD_RADIUS * scale)
	# Something that is thrown past the face must not move the view.
	if not hit or hit["collider"] is RigidBody3D or hit["collider"] is CharacterBody3D:
		return INF
	return maxf(neck.distance_to(hit["position"]) - _HEAD_RADIUS * scale, 0.0)


func _shift_play_area(shift: Vector3) -> void:
	if not shift.is_zero_approx():
		_origin.global_position += shift


func announce_jump() -> void:
	_body.reset_physics_interpolation()
	for hand in _hands:
		hand.notify_teleported()
