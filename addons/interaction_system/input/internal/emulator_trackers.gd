extends RefCounted
# The trackers that the emulator adds to the XRServer. Not part of the public API.

const _NAMES: Array[StringName] = [&"head", &"left_hand", &"right_hand"]
const _HAND_POSES: Array[StringName] = [&"default", &"aim", &"grip"]

var _head := XRPositionalTracker.new()
var _hands: Array[XRControllerTracker] = [XRControllerTracker.new(), XRControllerTracker.new()]
var _all: Array[XRPositionalTracker] = [_head, _hands[0], _hands[1]]


static func are_names_free() -> bool:
	for name in _NAMES:
		if XRServer.get_tracker(name):
			return false
	return true


func register() -> void:
	_head.type = XRServer.TRACKER_HEAD
	_hands[0].hand = XRPositionalTracker.TRACKER_HAND_LEFT
	_hands[1].hand = XRPositionalTracker.TRACKER_HAND_RIGHT
	for index in _all.size():
		_all[index].name = _NAMES[index]
		_all[index].description = "InteractionXREmulator"
		XRServer.add_tracker(_all[index])


# False once something else has replaced one of them.
func are_registered() -> bool:
	return _all.all(_is_registered)


func unregister() -> void:
	# The server removes by name, and so would remove a replacement.
	for tracker: XRTracker in _all.filter(_is_registered):
		XRServer.remove_tracker(tracker)


func set_head(pose: Transform3D) -> void:
	_set_pose(_head, &"default", pose)


func set_hand(side: int, pose: Transform3D, inputs: Dictionary[StringName, Variant]) -> void:
	for name in _HAND_POSES:
		_set_pose(_hands[side], name, pose)
	for name in inputs:
		# A tracker announces the first value of an input, even if that is "not pressed".
		if inputs[name] or _hands[side].get_input(name):
			_hands[side].set_input(name, inputs[name])


func lose_hand(side: int) -> void:
	for name in _HAND_POSES:
		_hands[side].invalidate_pose(name)


func _set_pose(tracker: XRPositionalTracker, name: StringName, pose: Transform3D) -> void:
	tracker.set_pose(name, pose, Vector3.ZERO, Vector3.ZERO, XRPose.XR_TRACKING_CONFIDENCE_HIGH)


func _is_registered(tracker: XRTracker) -> bool:
	return XRServer.get_tracker(tracker.name) == tracker
