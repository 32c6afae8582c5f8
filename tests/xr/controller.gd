extends RefCounted
## One side's trackers, fed as a runtime feeds them. Poses are in the play area.

## The joints of an open hand, from its palm. +Y is along the fingers, and +Z out of the palm.
const OPEN_HAND := {
	XRHandTracker.HAND_JOINT_PALM: Vector3.ZERO,
	XRHandTracker.HAND_JOINT_WRIST: Vector3(0, -0.055, 0),
	XRHandTracker.HAND_JOINT_MIDDLE_FINGER_PHALANX_PROXIMAL: Vector3(0, 0.035, 0),
	XRHandTracker.HAND_JOINT_THUMB_TIP: Vector3(0.07, 0.03, 0.03),
	XRHandTracker.HAND_JOINT_INDEX_FINGER_TIP: Vector3(0.02, 0.115, 0),
	XRHandTracker.HAND_JOINT_MIDDLE_FINGER_TIP: Vector3(0, 0.125, 0),
	XRHandTracker.HAND_JOINT_RING_FINGER_TIP: Vector3(-0.02, 0.115, 0),
	XRHandTracker.HAND_JOINT_PINKY_FINGER_TIP: Vector3(-0.04, 0.09, 0),
}
const CURLED_TIP := Vector3(0, 0.01, 0.03)
## A palm joint whose fingers point ahead, with the thumb up.
const RIGHT_HANDSHAKE := Basis(Vector3.UP, Vector3.FORWARD, Vector3.LEFT)
const LEFT_HANDSHAKE := Basis(Vector3.DOWN, Vector3.FORWARD, Vector3.RIGHT)
const SEEN := (
	XRHandTracker.HAND_JOINT_FLAG_POSITION_VALID | XRHandTracker.HAND_JOINT_FLAG_POSITION_TRACKED
)

var tracker := XRControllerTracker.new()
var joints := XRHandTracker.new()
var pose := Transform3D.IDENTITY
## Each has an [code]action[/code], an [code]amplitude[/code] and a [code]duration[/code].
var pulses := []


func _init(side: XRPositionalTracker.TrackerHand) -> void:
	var word := "left" if side == XRPositionalTracker.TRACKER_HAND_LEFT else "right"
	tracker.name = word + "_hand"
	tracker.hand = side
	joints.name = "/user/hand_tracker/" + word
	joints.hand = side


func unplug() -> void:
	for own in [tracker, joints]:
		if XRServer.get_tracker(own.name) == own:
			XRServer.remove_tracker(own)


## Takes a [Vector3] or a [Transform3D].
func move(place: Variant, confidence := XRPose.XR_TRACKING_CONFIDENCE_HIGH) -> void:
	pose = place if place is Transform3D else Transform3D(pose.basis, place)
	tracker.set_pose(&"default", pose, Vector3.ZERO, Vector3.ZERO, confidence)


func grip(value: float) -> void:
	tracker.set_input(&"grip", value)


func trigger(value: float) -> void:
	tracker.set_input(&"trigger", value)


## An inactive controller has no pose, and its buttons read 0.
func lose() -> void:
	tracker.invalidate_pose(&"default")
	grip(0.0)
	trigger(0.0)


func regain() -> void:
	move(pose)


## Shows a bare hand at [member pose]. [param fist] and [param pinch] go from 0 to 1.
func show_fingers(fist := 0.0, pinch := 0.0, hand_scale := 1.0) -> void:
	if not XRServer.get_tracker(joints.name):
		XRServer.add_tracker(joints)
	var is_left := tracker.hand == XRPositionalTracker.TRACKER_HAND_LEFT
	var palm := pose * Transform3D(LEFT_HANDSHAKE if is_left else RIGHT_HANDSHAKE)
	var index: Vector3 = OPEN_HAND[XRHandTracker.HAND_JOINT_INDEX_FINGER_TIP]
	for joint in OPEN_HAND:
		var at: Vector3 = OPEN_HAND[joint]
		if joint == XRHandTracker.HAND_JOINT_THUMB_TIP:
			at = at.lerp(index.move_toward(at, 0.012), pinch)
		elif joint >= XRHandTracker.HAND_JOINT_MIDDLE_FINGER_TIP:
			at = at.lerp(CURLED_TIP, fist)
		joints.set_hand_joint_transform(joint, palm.translated_local(at * hand_scale))
		joints.set_hand_joint_flags(joint, SEEN)
	joints.has_tracking_data = true
