extends RefCounted
# Reads gestures from the joints of a tracked hand. Not part of the public API.

# Between the centres of the thumb's and the index finger's tips, in metres.
const _PINCH_OPEN := 0.045
const _PINCH_CLOSED := 0.01
# From the fingertips to the palm, in lengths of the palm, so that a child's hand reads the same.
const _FIST_OPEN := 1.0
const _FIST_CLOSED := 0.45
const _USUAL_PALM_LENGTH := 0.09
# Without the index finger, which stays free to pinch and to point.
const _FIST_TIPS: Array[XRHandTracker.HandJoint] = [
	XRHandTracker.HAND_JOINT_MIDDLE_FINGER_TIP,
	XRHandTracker.HAND_JOINT_RING_FINGER_TIP,
	XRHandTracker.HAND_JOINT_PINKY_FINGER_TIP,
]
const _OTHER_JOINTS: Array[XRHandTracker.HandJoint] = [
	XRHandTracker.HAND_JOINT_PALM,
	XRHandTracker.HAND_JOINT_THUMB_TIP,
	XRHandTracker.HAND_JOINT_INDEX_FINGER_TIP,
]


static func can_read(hand: XRHandTracker, accept_estimates: bool) -> bool:
	if not hand or not hand.has_tracking_data:
		return false
	var is_known := func(joint: XRHandTracker.HandJoint) -> bool: return _is_known(hand, joint)
	if not _FIST_TIPS.all(is_known) or not _OTHER_JOINTS.all(is_known):
		return false
	var flags := hand.get_hand_joint_flags(XRHandTracker.HAND_JOINT_PALM)
	return accept_estimates or flags & XRHandTracker.HAND_JOINT_FLAG_POSITION_TRACKED != 0


static func read_pinch(hand: XRHandTracker) -> float:
	var gap := _between(
		hand, XRHandTracker.HAND_JOINT_THUMB_TIP, XRHandTracker.HAND_JOINT_INDEX_FINGER_TIP
	)
	return clampf(inverse_lerp(_PINCH_OPEN, _PINCH_CLOSED, gap), 0.0, 1.0)


# Whether it pinches or is about to. A closing fist brings the thumb to the index finger too.
static func is_pinching(hand: XRHandTracker) -> bool:
	return read_pinch(hand) > 0.0 and read_fist(hand) < 0.5


static func read_fist(hand: XRHandTracker) -> float:
	var reach := 0.0
	for tip in _FIST_TIPS:
		reach += _between(hand, tip, XRHandTracker.HAND_JOINT_PALM) / _FIST_TIPS.size()
	return clampf(inverse_lerp(_FIST_OPEN, _FIST_CLOSED, reach / _measure_palm(hand)), 0.0, 1.0)


# A joint in the frame of the XROrigin3D.
static func locate(hand: XRHandTracker, joint: XRHandTracker.HandJoint) -> Transform3D:
	var pose := hand.get_hand_joint_transform(joint)
	pose.origin *= XRServer.world_scale
	return XRServer.get_reference_frame() * pose


static func _measure_palm(hand: XRHandTracker) -> float:
	var wrist := XRHandTracker.HAND_JOINT_WRIST
	var knuckle := XRHandTracker.HAND_JOINT_MIDDLE_FINGER_PHALANX_PROXIMAL
	var is_known := _is_known(hand, wrist) and _is_known(hand, knuckle)
	var length := _between(hand, wrist, knuckle) if is_known else 0.0
	return length if length > 0.01 else _USUAL_PALM_LENGTH


static func _is_known(hand: XRHandTracker, joint: XRHandTracker.HandJoint) -> bool:
	var flags := hand.get_hand_joint_flags(joint)
	var is_valid := flags & XRHandTracker.HAND_JOINT_FLAG_POSITION_VALID != 0
	return is_valid and hand.get_hand_joint_transform(joint).is_finite()


static func _between(
	hand: XRHandTracker, from: XRHandTracker.HandJoint, to: XRHandTracker.HandJoint
) -> float:
	var start := hand.get_hand_joint_transform(from).origin
	return start.distance_to(hand.get_hand_joint_transform(to).origin)
