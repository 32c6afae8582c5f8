extends XRCamera3D
# A VR player's head. Not part of the public API.
#
# Every XRCamera3D follows this machine's headset, and any camera may be made current when another
# leaves. An avatar's head undoes both as they happen.

# Camera3D sends this, but does not name it for scripts.
const _NOTIFICATION_BECAME_CURRENT := 50

var is_local := false:
	set(value):
		is_local = value
		set_notify_local_transform(not is_local)
		if is_local:
			_follow_tracker()
			make_current()
		else:
			transform = _shown
			clear_current()

var _shown := Transform3D(Basis.IDENTITY, Vector3(0.0, 1.6, 0.0))


func _init() -> void:
	set_notify_local_transform(true)


func _notification(what: int) -> void:
	if is_local:
		return
	if what == _NOTIFICATION_BECAME_CURRENT:
		# The viewport goes on to its next camera by itself.
		clear_current(false)
	elif what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED and transform != _shown:
		transform = _shown


func show_at(pose: Transform3D) -> void:
	if pose.is_finite():
		_shown = pose
		transform = pose


# The headset's pose, or null while it has none.
func find_pose() -> XRPose:
	var tracker := XRServer.get_tracker(&"head") as XRPositionalTracker
	var pose := tracker.get_pose(&"default") if tracker else null
	if not pose or not pose.get_has_tracking_data():
		return null
	# Until its session runs, OpenXR reports a made-up head with no confidence.
	return pose if pose.get_tracking_confidence() != XRPose.XR_TRACKING_CONFIDENCE_NONE else null


func _follow_tracker() -> void:
	var pose := find_pose()
	if pose:
		transform = pose.get_adjusted_transform()
