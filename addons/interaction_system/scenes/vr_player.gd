@icon("../icons/interaction_vr_player.svg")
class_name InteractionVRPlayer
extends CharacterBody3D
## The root of [code]scenes/vr_player.tscn[/code]: a room-scale VR player with two hands.
##
## Instance or inherit that scene. On the machine that controls its hands, which is its multiplayer
## authority, it follows the trackers [code]head[/code], [code]left_hand[/code] and
## [code]right_hand[/code], and shows its viewport in the headset if OpenXR is running. With no
## headset, [member emulator] stands in for one. On every other machine it is an avatar.
## [br][br]
## Pushing either thumbstick forward aims a teleport, and letting it go makes it. Pushing it
## sideways is a snap turn. Both keep what is held. [member stick_walk_speed] and
## [member stick_turn_speed] turn on smooth movement instead. It climbs any [InteractionClimbable].
## [br][br]
## Its size, lengths and speeds follow [member XROrigin3D.world_scale], except
## [member walk_velocity].
## [br][br]
## Its properties are not replicated. Unless a member says otherwise, it counts only on the machine
## that plays it.
## [br][br]
## A script that extends this class may override any callback without calling [code]super()[/code].

## The player has been moved by [method teleport_to], [method snap_turn] or a thumbstick. Fires on
## the machine that plays it.
signal teleported

# gdlint: disable=load-constant-name
const _Arc := preload("parts/vr_arc.gd")
const _Avatar := preload("parts/vr_avatar.gd")
const _Body := preload("parts/vr_body.gd")
const _Head := preload("parts/vr_head.gd")
const _Rig := preload("parts/vr_rig.gd")
const _VRSize := preload("parts/vr_size.gd")
const _Stick := preload("parts/vr_stick.gd")
# gdlint: enable=load-constant-name

## The colour of the avatar and of the cuffs. It is not replicated: set it on every peer.
@export var color := Color(0.25, 0.6, 0.95):
	set(value):
		color = value
		if _avatar:
			_avatar.dress(color)
## How far the head may lean out from a body that is blocked, at a table for example. Beyond that,
## and at a wall, the view is held back.
@export_range(0.1, 1.0, 0.01, "or_greater", "suffix:m") var max_lean := 0.5:
	set(value):
		max_lean = _checked(max_lean, value, "max_lean")

@export_group("Thumbsticks")
## If [code]false[/code], the thumbsticks do not teleport. [method teleport_to] still does.
@export var teleport_enabled := true
## About how far the arc reaches over level ground.
@export_range(1.0, 20.0, 0.1, "or_greater", "suffix:m") var teleport_range := 7.0:
	set(value):
		teleport_range = _checked(teleport_range, value, "teleport_range")
## The physics layers that can be teleported onto. The arc stops at these, and at whatever is in
## [member CollisionObject3D.collision_mask].
@export_flags_3d_physics var teleport_floor_mask := 0xFFFFFFFF
## How far one push of a thumbstick turns the player, in radians. 0 turns it off.
@export_range(0.0, 90.0, 0.5, "radians_as_degrees") var snap_turn_angle := PI / 4.0:
	set(value):
		if is_finite(value) and value > TAU:
			push_error("InteractionVRPlayer.snap_turn_angle is in radians, but got %s." % value)
		else:
			snap_turn_angle = _checked(snap_turn_angle, value, "snap_turn_angle")
## Above 0, the left thumbstick walks at up to this speed, relative to where the head faces. It then
## neither teleports nor turns.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var stick_walk_speed := 0.0:
	set(value):
		stick_walk_speed = _checked(stick_walk_speed, value, "stick_walk_speed")
## Above 0, the right thumbstick turns the player about the head by up to this many radians a
## second, and there are no snap turns.
@export_range(0.0, 360.0, 1.0, "radians_as_degrees") var stick_turn_speed := 0.0:
	set(value):
		if is_finite(value) and value > 2.0 * TAU:
			push_error("InteractionVRPlayer.stick_turn_speed is in radians, but got %s." % value)
		else:
			stick_turn_speed = _checked(stick_turn_speed, value, "stick_turn_speed")

## For movement of your own: the body walks at this velocity, in world space, and takes the play
## area along. Its height is ignored.
var walk_velocity := Vector3.ZERO:
	set(value):
		if value.is_finite():
			walk_velocity = value
		else:
			push_error("InteractionVRPlayer.walk_velocity must be finite, but got %s." % value)

## The play area. It shifts under this node as the body follows the head.
var origin: XROrigin3D:
	get:
		return $Origin
## The player's head, on every peer. An avatar's never becomes the current camera.
var head: XRCamera3D:
	get:
		return $Origin/Head
## The left hand. Its parent is the [XRController3D].
var left_hand: InteractorNode:
	get:
		return $Origin/LeftController/LeftHand
## The right hand. Its parent is the [XRController3D].
var right_hand: InteractorNode:
	get:
		return $Origin/RightController/RightHand
## The waist, on every peer: the place for a belt. It turns once the head has turned 45° from it.
var torso: Node3D:
	get:
		return $Avatar/Torso
## What stands in for a missing headset, or null if that node has been removed.
var emulator: InteractionXREmulator:
	get:
		return get_node_or_null(^"InteractionXREmulator")

var _is_local := false
var _sticks: Array[_Stick] = [_Stick.new(), _Stick.new()]
var _arc: _Arc
var _avatar: _Avatar
var _head: _Head
var _hands: Array[InteractorNode]
var _body: _Body
var _rig: _Rig


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_INTERNAL_PROCESS:
			_draw_frame(get_process_delta_time())
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_tick(get_physics_process_delta_time())
		NOTIFICATION_POST_ENTER_TREE:
			_attach()
		NOTIFICATION_EXIT_TREE:
			if _is_local:
				_set_local(false)
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			if _arc:
				_stop_aiming()


## Whether this machine plays it. If not, it is an avatar. Works on every peer.
func is_local() -> bool:
	return _is_local


## Puts the player's feet at [param where], with the head facing its -Z and the floor level. What is
## held comes along, and is not thrown. Call it on the peer where [method is_local] is true.
func teleport_to(where: Transform3D) -> void:
	if _may_move("teleport_to", where.is_finite()):
		_body.place(where.origin, _Avatar.yaw_of(where.basis) - _Avatar.yaw_of(head.global_basis))
		_avatar.face_forward()
		teleported.emit()


## Turns the player about the head by [param angle] radians, to the left if it is positive. What is
## held comes along, and is not thrown. Call it on the peer where [method is_local] is true.
func snap_turn(angle: float) -> void:
	if _may_move("snap_turn", is_finite(angle)):
		_body.turn(angle)
		_body.announce_jump()
		teleported.emit()


## Override to forbid a thumbstick's teleport to [param _point] on [param _ground], which is level
## enough and has room for the body. Asked in each physics tick while the player aims, on the
## machine that plays it. Ground that was made through [PhysicsServer3D] may be null.
func _can_teleport_to(_point: Vector3, _ground: Node3D) -> bool:
	return true


# The children are ready, and a script's own _ready is still to come.
func _attach() -> void:
	_arc = $Arc
	_avatar = $Avatar
	_head = head
	_hands = [left_hand, right_hand]
	_body = _Body.new(self, $Shape, _head, _hands)
	_rig = _Rig.new(_head, _hands)
	_avatar.dress(color)
	_body.scale = _avatar.world_scale
	_fit_world_scale()
	_set_local(left_hand.is_locally_controlled())
	set_process_internal(true)
	set_physics_process_internal(true)


func _set_local(local: bool) -> void:
	_is_local = local
	_body.flight.stop()
	_body.rider.step_off()
	_rig.set_local(local)
	_avatar.set_shown(not local)
	_stop_aiming()


func _draw_frame(delta: float) -> void:
	if _hands[0].is_locally_controlled() != _is_local:
		_set_local(not _is_local)
	if XRServer.get_world_scale() != _body.scale:
		_fit_world_scale()
	if not _is_local:
		_avatar.play_back(delta)
		_head.show_at(_avatar.get_head_transform())
		return
	_body.follow_ground()
	_rig.find_palms()
	_follow_head()
	if _rig.session.is_recentering:
		_rig.session.advance(delta)
	if stick_turn_speed > 0.0:
		var turn := _sticks[1].read_turn(_rig.controllers[1])
		if turn != 0.0:
			_body.turn(-turn * stick_turn_speed * delta)
	_avatar.record(get_global_transform().affine_inverse() * _head.get_global_transform())


func _tick(delta: float) -> void:
	if XRServer.get_world_scale() != _body.scale:
		_fit_world_scale()
	_body.fit_height()
	if not _is_local:
		return
	_body.follow_ground()
	_follow_head()
	if _rig.has_head:
		_body.hold_head_back(max_lean)
	var walk := walk_velocity
	if stick_walk_speed > 0.0:
		var tilt := _Stick.read_tilt(_rig.controllers[0]) * stick_walk_speed * _body.scale
		walk += Vector3(tilt.x, 0.0, -tilt.y).rotated(
			Vector3.UP, _Avatar.yaw_of(_head.global_basis)
		)
	_body.walk(walk, delta)
	if _arc.is_visible():
		_arc.hide()
	for side in _hands.size():
		var gesture := _sticks[side].read(_rig.controllers[side])
		if gesture != _Stick.Gesture.NONE:
			_follow_stick(gesture, side)


func _follow_head() -> void:
	if _rig.look_for_head():
		_body.place(global_position, 0.0)
	elif _rig.has_head:
		var jump := _rig.find_head_jump(_body.scale)
		if jump != Vector3.ZERO:
			_body.undo_head_jump(jump)
		_body.follow_head()


func _fit_world_scale() -> void:
	var ratio := XRServer.world_scale / _body.scale
	if ratio == 1.0:
		return
	_VRSize.resize(self, _body.scale, XRServer.world_scale)
	_body.scale = XRServer.world_scale
	_avatar.world_scale = _body.scale
	for each in _hands:
		_VRSize.resize_hand(each, ratio)
	_rig.session.expect_jump()


func _follow_stick(gesture: _Stick.Gesture, side: int) -> void:
	if side == 0 and stick_walk_speed > 0.0:
		_sticks[side].cancel_aim()
	elif gesture == _Stick.Gesture.LEFT or gesture == _Stick.Gesture.RIGHT:
		if snap_turn_angle > 0.0 and stick_turn_speed == 0.0:
			snap_turn(snap_turn_angle if gesture == _Stick.Gesture.LEFT else -snap_turn_angle)
	elif _sticks[1 - side].is_aiming or not teleport_enabled or _body.flight.is_climbing:
		_sticks[side].cancel_aim()
	elif gesture == _Stick.Gesture.AIM:
		var reach := teleport_range * _body.scale
		var hit := _arc.trace(_hands[side], reach, _body.cast.bind(teleport_floor_mask))
		_arc.is_valid = (
			_body.can_stand_on(hit, teleport_floor_mask)
			and _can_teleport_to(hit["position"], hit["collider"] as Node3D)
		)
		_arc.show()
	elif gesture == _Stick.Gesture.GO and _arc.is_valid:
		# To where the arc last pointed: letting go of a stick jolts the hand.
		_body.place(_arc.end, 0.0)
		teleported.emit()


func _stop_aiming() -> void:
	_arc.hide()
	for stick in _sticks:
		stick.cancel_aim()


func _may_move(method: String, is_finite_argument: bool) -> bool:
	if not is_finite_argument:
		push_error("InteractionVRPlayer.%s(): the argument must be finite." % method)
	elif not _is_local:
		var problem := "InteractionVRPlayer.%s() works only in the tree, on the player's own machine."
		push_error(problem % method)
	return is_finite_argument and _is_local


func _checked(fallback: float, value: float, property: String) -> float:
	if is_finite(value) and value >= 0.0:
		return value
	push_error(
		"InteractionVRPlayer.%s must be finite and 0 or more, but got %s." % [property, value]
	)
	return fallback
