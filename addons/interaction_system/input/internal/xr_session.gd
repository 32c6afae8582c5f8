extends RefCounted
# Whether the headset gives the game its input, and when it recentres. Not part of the public API.

signal focus_changed
signal recentered

# OpenXR announces a recentring ahead of time, and the poses jump some frames later.
const _RECENTER_TIME := 0.5
const _JUMP_DISTANCE := 0.02
const _JUMP_ANGLE := deg_to_rad(5.0)

var has_focus := true
var is_recentering := false
# Of the controller, in the play area. It is kept up to date only during a recentring.
var last_pose := Transform3D.IDENTITY

var _recenter_left := 0.0


func listen(is_on: bool) -> void:
	has_focus = true
	is_recentering = false
	_link(XRServer, &"reference_frame_changed", _on_recentered, is_on)
	# By name, since an engine that is built without OpenXR does not know its class.
	var openxr := XRServer.find_interface("OpenXR")
	if openxr:
		_link(openxr, &"pose_recentered", _on_recentered, is_on)
		_link(openxr, &"session_focussed", _on_focus_gained, is_on)
		for loss: StringName in [&"session_visible", &"session_stopping", &"session_loss_pending"]:
			_link(openxr, loss, _on_focus_lost, is_on)


func expect_jump() -> void:
	is_recentering = true
	_recenter_left = _RECENTER_TIME


func advance(delta: float) -> void:
	_recenter_left -= delta
	is_recentering = _recenter_left > 0.0


# Whether a controller that is now at this pose in the play area has been moved by a recentring.
func has_jumped(pose: Transform3D) -> bool:
	var before := last_pose
	last_pose = pose
	var turn := before.basis.get_rotation_quaternion().angle_to(
		pose.basis.get_rotation_quaternion()
	)
	var distance := before.origin.distance_to(pose.origin) / XRServer.world_scale
	return turn > _JUMP_ANGLE or distance > _JUMP_DISTANCE


func _link(source: Object, signal_name: StringName, handler: Callable, is_on: bool) -> void:
	if is_on:
		source.connect(signal_name, handler)
	elif source.is_connected(signal_name, handler):
		source.disconnect(signal_name, handler)


func _on_recentered() -> void:
	expect_jump()
	recentered.emit()


func _on_focus_gained() -> void:
	has_focus = true
	focus_changed.emit()


func _on_focus_lost() -> void:
	has_focus = false
	focus_changed.emit()
