extends RefCounted
# Ties a VR player's nodes to this machine's trackers and headset, or cuts them off from those.
# Not part of the public API.

const Head := preload("vr_head.gd")
const Session := preload("../../input/internal/xr_session.gd")

const _TRACKERS: Array[StringName] = [&"left_hand", &"right_hand"]
# Where a controller is until it is tracked.
const _RESTS: Array[Vector3] = [Vector3(-0.25, 1.0, -0.2), Vector3(0.25, 1.0, -0.2)]
# No head moves this far in a frame. While a recentring is expected, the second is enough,
# if it is so many times the step before.
const _JUMP_DISTANCE := 0.5
const _EXPECTED_JUMP_DISTANCE := 0.04
const _SUDDEN := 2.0

var controllers: Array[XRController3D] = []
var has_head := false
var session := Session.new()

var _head: Head
var _origin: XROrigin3D
var _hands: Array[InteractorNode]
var _poses: Array[StringName] = []
var _known_head: XRPose
var _is_listening := false
# In the play area.
var _head_was := Vector3.ZERO
var _last_step := 0.0


func _init(head: Head, hands: Array[InteractorNode]) -> void:
	_head = head
	_origin = head.get_parent()
	_hands = hands
	for hand in hands:
		controllers.append(hand.get_parent())
		_poses.append(controllers[-1].pose)


func set_local(local: bool) -> void:
	_known_head = null
	if local != _is_listening:
		_is_listening = local
		session.listen(local)
	_origin.transform = Transform3D.IDENTITY
	for side in _hands.size():
		var controller := controllers[side]
		controller.tracker = _TRACKERS[side] if local else &""
		# Setting the tracker has reset the pose.
		controller.pose = _poses[side]
		if not controller.get_has_tracking_data():
			controller.transform = Transform3D(Basis.IDENTITY, _RESTS[side] * XRServer.world_scale)
	_head.is_local = local
	if local:
		_origin.current = true
		_enter_headset()


# Sets has_head. Returns true once for each headset, when it first reports where it is.
func look_for_head() -> bool:
	var pose := _head.find_pose()
	has_head = pose != null
	if not pose or pose == _known_head:
		return false
	_known_head = pose
	_head_was = _head.get_position()
	return true


# How far a recentring or a new world scale has just moved the head over the floor, in world space.
func find_head_jump(world_scale: float) -> Vector3:
	var now := _head.get_position()
	var step := Vector3(now.x - _head_was.x, 0.0, now.z - _head_was.z)
	if step == Vector3.ZERO:
		return step
	var least := _JUMP_DISTANCE * world_scale
	if session.is_recentering:
		least = clampf(_SUDDEN * _last_step, _EXPECTED_JUMP_DISTANCE * world_scale, least)
	_head_was = now
	_last_step = step.length()
	if _last_step <= least:
		return Vector3.ZERO
	_last_step = 0.0
	session.is_recentering = false
	return _origin.global_basis * step


# A controller aims from its tip, and each make has its handle somewhere else behind that.
func find_palms() -> void:
	for side in _hands.size():
		var controller := controllers[side]
		var tracker := XRServer.get_tracker(controller.get_tracker()) as XRPositionalTracker
		var grip := tracker.get_pose(&"grip") if tracker else null
		if grip and grip.get_has_tracking_data() and controller.get_has_tracking_data():
			var palm := (
				controller.get_transform().affine_inverse() * grip.get_adjusted_transform().origin
			)
			if not palm.is_equal_approx(_hands[side].get_position()):
				_hands[side].position = palm


# It is never undone: the next player will want it, and Godot logs rendering errors if it is.
func _enter_headset() -> void:
	var openxr := XRServer.find_interface("OpenXR")
	if openxr and openxr.is_initialized():
		_head.get_viewport().use_xr = true
		# Godot would turn it off too, with a warning.
		_head.get_viewport().physics_object_picking = false
		# The headset paces the frames, and the monitor must not.
		DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
