extends RefCounted
# Measures a tracked hand's curls and spreads, in the terms of InteractionHandPose. It goes by the
# joints' positions alone, which runtimes agree on. Not part of the public API.

# Each finger's first joint that bends. The next two and the tip follow it in the enum.
const _ROOTS: Array[XRHandTracker.HandJoint] = [
	XRHandTracker.HAND_JOINT_THUMB_METACARPAL,
	XRHandTracker.HAND_JOINT_INDEX_FINGER_PHALANX_PROXIMAL,
	XRHandTracker.HAND_JOINT_MIDDLE_FINGER_PHALANX_PROXIMAL,
	XRHandTracker.HAND_JOINT_RING_FINGER_PHALANX_PROXIMAL,
	XRHandTracker.HAND_JOINT_PINKY_FINGER_PHALANX_PROXIMAL,
]
# These angles undo what InteractionHandModifier makes of a pose, in the core's bends.rs.
# The sum of the joints' angles in a fist, for a finger and for the thumb's outer two.
const _FIST := 4.25
const _THUMB_FIST := 1.65
const _KNUCKLE_FIST := 1.45
const _SPREAD := 0.35
const _FAN: Array[float] = [0.0, 0.05, 0.0, -0.05, -0.12]
const _LEAN: Array[float] = [0.0, 0.06, 0.0, -0.05, -0.12]
# How far the thumb is out of the palm's plane at spreads of -1, 0 and 1, when open and when closed.
const _THUMB_OPEN := Vector3(1.2, 0.58, 0.0)
const _THUMB_CLOSED := Vector3(1.22, 1.02, 0.3)


# The curl and the spread of each finger whose joints are known, by its number from the thumb.
static func read(hand: XRHandTracker) -> Dictionary[int, Vector2]:
	var bends: Dictionary[int, Vector2] = {}
	var axes := _find_axes(hand)
	if not axes.is_finite() or is_zero_approx(axes.determinant()):
		return bends
	for finger in _ROOTS.size():
		var bones: Array[Vector3] = []
		for bone in 3:
			var start := _ROOTS[finger] + bone
			bones.append((_locate(hand, start + 1) - _locate(hand, start)) * axes)
		if (bones[0] + bones[1] + bones[2]).is_finite():
			bends[finger] = _read_thumb(bones) if finger == 0 else _read_finger(bones, finger)
	return bends


static func _read_finger(bones: Array[Vector3], finger: int) -> Vector2:
	var knuckle := atan2(-bones[0].x, -bones[0].z)
	var curl := (knuckle + bones[0].angle_to(bones[1]) + bones[1].angle_to(bones[2])) / _FIST
	var bent := knuckle / _KNUCKLE_FIST
	var upright := bones[0].rotated(Vector3.BACK, -_LEAN[finger] * bent)
	# A bent knuckle shows little of a spread, and much of the tracker's noise.
	var aside := atan2(upright.y, -upright.z) / clampf(1.0 - bent, 0.4, 1.0) if bent < 0.8 else 0.0
	return Vector2(curl, (aside - _FAN[finger]) / _SPREAD)


static func _read_thumb(bones: Array[Vector3]) -> Vector2:
	var curl := minf((bones[0].angle_to(bones[1]) + bones[1].angle_to(bones[2])) / _THUMB_FIST, 1.0)
	var angle := atan2(-bones[0].x, bones[0].y)
	var marks := _THUMB_OPEN.lerp(_THUMB_CLOSED, curl)
	return Vector2(
		curl, (marks.y - angle) / absf(marks.y - (marks.x if angle > marks.y else marks.z))
	)


# The back of the hand, the thumb's side and the way to the wrist. A left hand's are mirrored.
static func _find_axes(hand: XRHandTracker) -> Basis:
	var wrist := _locate(hand, XRHandTracker.HAND_JOINT_WRIST)
	var index := _locate(hand, _ROOTS[1])
	var little := _locate(hand, _ROOTS[4])
	var knuckles := (index + _locate(hand, _ROOTS[2]) + _locate(hand, _ROOTS[3]) + little) / 4.0
	if not (wrist + knuckles).is_finite():
		return Basis.from_scale(Vector3.ZERO)
	var z := (wrist - knuckles).normalized()
	var x := (index - little).cross(z).normalized()
	return Basis(-x if hand.hand == XRPositionalTracker.TRACKER_HAND_LEFT else x, z.cross(x), z)


# Not finite for a joint that is not known.
static func _locate(hand: XRHandTracker, number: int) -> Vector3:
	var joint := number as XRHandTracker.HandJoint
	if hand.get_hand_joint_flags(joint) & XRHandTracker.HAND_JOINT_FLAG_POSITION_VALID == 0:
		return Vector3.INF
	return hand.get_hand_joint_transform(joint).origin
