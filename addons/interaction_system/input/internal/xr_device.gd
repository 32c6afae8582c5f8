extends RefCounted
# One side's controller, or the bare hand in its place. Not part of the public API.

const Fingers := preload("xr_fingers.gd")

const _LEFT_JOINTS := &"/user/hand_tracker/left"
const _RIGHT_JOINTS := &"/user/hand_tracker/right"
# What runtimes report as the interaction profile of a hand that holds no controller.
const _BARE_PROFILES: Array[String] = ["hand_interaction", "simple_controller", "/none"]
# A controller's axes in a palm joint's, whose +Y is along the fingers and +Z out of the palm.
const _LEFT_AIM := Basis(Vector3.BACK, Vector3.LEFT, Vector3.DOWN)
const _RIGHT_AIM := Basis(Vector3.FORWARD, Vector3.RIGHT, Vector3.DOWN)

var node: XRNode3D
var is_tracked := false
var is_bare := false

var _controller: XRController3D
var _joints: XRHandTracker
# The node's tracker when the side's joints were last looked for, or null if they must be again.
var _searched_for: Variant
var _side_joints: XRHandTracker
var _follows_palm := false


static func find_node(from: Node) -> XRNode3D:
	while from and from is not XRNode3D:
		from = from.get_parent()
	return from as XRNode3D


func follow(its_node: XRNode3D) -> void:
	for change: Signal in [
		XRServer.tracker_added, XRServer.tracker_updated, XRServer.tracker_removed
	]:
		if its_node:
			change.connect(_on_trackers_changed)
		else:
			change.disconnect(_on_trackers_changed)
	node = its_node
	_controller = its_node as XRController3D
	_searched_for = null


# Returns whether the pose or the buttons now come from another source.
func update(hand: InteractorNode, allow_bare: bool, accept_estimates: bool) -> bool:
	var has_pose := _has_pose(accept_estimates)
	if node.get_tracker() != _searched_for:
		_searched_for = node.tracker
		_side_joints = _find_joints()
	_joints = _side_joints if allow_bare else null
	if not (_joints or is_bare or _follows_palm):
		is_tracked = has_pose
		return false
	var was_bare := is_bare
	var followed_palm := _follows_palm
	var has_fingers := _joints != null and Fingers.can_read(_joints, accept_estimates)
	if not _joints or _holds_controller(has_pose, has_fingers):
		is_bare = false
	elif has_fingers:
		is_bare = true
	is_tracked = has_fingers if is_bare else has_pose
	if is_tracked:
		_follows_palm = is_bare and not has_pose
		if _follows_palm:
			_move_to_palm(hand)
	return is_bare != was_bare or _follows_palm != followed_palm


# With a bare hand, the grip is the fist and the trigger is the pinch.
func read(action: StringName, is_grip: bool) -> float:
	if not action:
		return 0.0
	if is_bare:
		return Fingers.read_fist(_joints) if is_grip else Fingers.read_pinch(_joints)
	var value := _controller.get_float(action) if _controller else 0.0
	return clampf(value, 0.0, 1.0) if is_finite(value) else 0.0


# In the frame of a node, or null with a controller.
func find_fingertip(frame: Node3D) -> Variant:
	return _find_joint(XRHandTracker.HAND_JOINT_INDEX_FINGER_TIP, frame)


# As find_fingertip(), between the thumb and the index finger. Null unless they are closing.
func find_pinch(frame: Node3D) -> Variant:
	var thumb: Variant = _find_joint(XRHandTracker.HAND_JOINT_THUMB_TIP, frame)
	if thumb == null or not Fingers.is_pinching(_joints):
		return null
	return (thumb as Vector3).lerp(find_fingertip(frame), 0.5)


func _find_joint(joint: XRHandTracker.HandJoint, frame: Node3D) -> Variant:
	var origin := node.get_parent_node_3d() if is_bare else null
	if not origin:
		return null
	return frame.to_local(origin.to_global(Fingers.locate(_joints, joint).origin))


func _has_pose(accept_estimates: bool) -> bool:
	var pose := node.get_pose()
	if not pose or not pose.get_has_tracking_data() or not pose.get_transform().is_finite():
		return false
	var confidence := pose.get_tracking_confidence()
	if confidence == XRPose.XR_TRACKING_CONFIDENCE_LOW:
		return accept_estimates
	return confidence == XRPose.XR_TRACKING_CONFIDENCE_HIGH


func _find_joints() -> XRHandTracker:
	var own := XRServer.get_tracker(node.tracker) as XRPositionalTracker
	if own is XRHandTracker:
		return own as XRHandTracker
	var side := own.hand if own else XRPositionalTracker.TRACKER_HAND_UNKNOWN
	if node.tracker == &"left_hand" or side == XRPositionalTracker.TRACKER_HAND_LEFT:
		return XRServer.get_tracker(_LEFT_JOINTS) as XRHandTracker
	if node.tracker == &"right_hand" or side == XRPositionalTracker.TRACKER_HAND_RIGHT:
		return XRServer.get_tracker(_RIGHT_JOINTS) as XRHandTracker
	return null


# Some runtimes make up joints for a hand that is round a controller, and not all of them say so.
func _holds_controller(has_pose: bool, has_fingers: bool) -> bool:
	var controller := XRServer.get_tracker(node.tracker) as XRPositionalTracker
	if controller == _joints:
		return false
	var source := _joints.hand_tracking_source
	if has_fingers and source != XRHandTracker.HAND_TRACKING_SOURCE_UNKNOWN:
		return source == XRHandTracker.HAND_TRACKING_SOURCE_CONTROLLER
	if not controller or controller.profile.is_empty():
		return has_pose and not has_fingers
	return not _BARE_PROFILES.any(func(part: String) -> bool: return part in controller.profile)


func _move_to_palm(hand: InteractorNode) -> void:
	var palm := Fingers.locate(_joints, XRHandTracker.HAND_JOINT_PALM)
	var is_left := _joints.hand == XRPositionalTracker.TRACKER_HAND_LEFT
	var aim := palm.basis * (_LEFT_AIM if is_left else _RIGHT_AIM)
	var offset := node.to_local(hand.get_grip_transform().origin)
	node.transform = Transform3D(aim, palm.origin - aim * offset)


# Not a search at once: the server announces a removal before it makes it.
func _on_trackers_changed(_name: StringName, _type: int) -> void:
	_searched_for = null
