extends "walking.gd"
## The ready-made VR player, whose head and hands sway through trackers in the [XRServer]. Its right
## hand stays at the crate as it walks. The control has the same trackers.

const PLAYER := preload("res://addons/interaction_system/scenes/vr_player.tscn")
const LEFT := Vector3(-0.3, 1.2, -0.7)
const RIGHT := Vector3(0.3, 1.2, -0.7)
const SPEED := 3.5
const SWAY := 0.03

var _head := XRPositionalTracker.new()
var _left := XRControllerTracker.new()
var _right := XRControllerTracker.new()


func _enter_tree() -> void:
	_head.name = &"head"
	_head.type = XRServer.TRACKER_HEAD
	_left.name = &"left_hand"
	_left.hand = XRPositionalTracker.TRACKER_HAND_LEFT
	_right.name = &"right_hand"
	_right.hand = XRPositionalTracker.TRACKER_HAND_RIGHT
	_process(0.0)
	for tracker in [_head, _left, _right]:
		XRServer.add_tracker(tracker)


func _exit_tree() -> void:
	for tracker in [_head, _left, _right]:
		XRServer.remove_tracker(tracker)


func _process(delta: float) -> void:
	_time += delta
	var sway := Vector3(cos(3.0 * _time), sin(3.0 * _time), 0.0) * SWAY
	var walked := player.position if player else Vector3.ZERO
	_move(_head, &"default", EYES + sway)
	for pose: StringName in [&"default", &"grip"]:
		_move(_left, pose, LEFT + sway)
		_move(_right, pose, RIGHT + sway - walked)


func _get_scene() -> PackedScene:
	return PLAYER


func _get_crate_position() -> Vector3:
	return RIGHT


func _walk(direction: int) -> void:
	if player:
		player.walk_velocity = Vector3.FORWARD * SPEED * direction


func _grab() -> void:
	_right.set_input(&"grip", 1.0)


func _is_active() -> bool:
	var is_tracked: bool = not player.emulator.is_running()
	return (
		is_tracked and is_hand_active(player.right_hand) and player.left_hand.can_focus_new_target()
	)


func _move(tracker: XRPositionalTracker, pose: StringName, to: Vector3) -> void:
	var place := Transform3D(Basis.IDENTITY, to)
	tracker.set_pose(pose, place, Vector3.ZERO, Vector3.ZERO, XRPose.XR_TRACKING_CONFIDENCE_HIGH)
