extends RefCounted
# Tells a hand how the player's fingers are bent: from a controller's grip, trigger and touch
# sensors, or from a tracked hand's joints. Not part of the public API.

const Device := preload("xr_device.gd")
const Joints := preload("xr_joint_angles.gd")

const _CURLS: Array[StringName] = [
	&"thumb_curl", &"index_curl", &"middle_curl", &"ring_curl", &"little_curl"
]
const _SPREADS: Array[StringName] = [
	&"thumb_spread", &"index_spread", &"middle_spread", &"ring_spread", &"little_spread"
]
# The curls of a hand that squeezes nothing.
const _OPEN: Array[float] = [0.15, 0.06, 0.14, 0.17, 0.2]
const _ON_TRIGGER := 0.35
const _ON_BUTTON := 0.6
# The thumb's spread when it is lifted off the buttons.
const _THUMB_UP := 0.9
# In Godot's default action map.
const _TRIGGER_TOUCH := &"trigger_touch"
const _THUMB_TOUCHES: Array[StringName] = [
	&"primary_touch", &"secondary_touch", &"ax_touch", &"by_touch"
]

var _hand: InteractorNode
var _device: Device
var _controller: XRController3D
var _pose := InteractionHandPose.new()
# The grip and the trigger that the hand was last told of. Below 0 if it must be told again.
var _told := -Vector2.ONE
# Without such a sensor the thumb closes with the grip, or it would always stand up.
var _senses_thumb := false


func follow(hand: InteractorNode, device: Device) -> void:
	if is_instance_valid(_controller):
		_controller.button_pressed.disconnect(_on_button)
		_controller.button_released.disconnect(_on_button)
	_hand = hand
	_device = device
	_controller = device.node as XRController3D if hand else null
	_told = -Vector2.ONE
	if _controller:
		_controller.button_pressed.connect(_on_button)
		_controller.button_released.connect(_on_button)


func forget(hand: InteractorNode) -> void:
	_told = -Vector2.ONE
	hand.set_finger_pose(null)


func update(grip: float, trigger: float) -> void:
	if _told.x == grip and _told.y == trigger and not _device.is_bare or not _hand:
		return
	_told = -Vector2.ONE if _device.is_bare else Vector2(grip, trigger)
	_read_controller(grip, trigger)
	if _device.is_bare:
		_read_joints(_device._joints)
	_hand.set_finger_pose(_pose)


func _read_controller(grip: float, trigger: float) -> void:
	for finger in _CURLS.size():
		_set_finger(finger, Vector2(lerpf(_OPEN[finger], 1.0, grip), 0.0))
	_pose.index_curl = lerpf(_ON_TRIGGER if _is_touched(_TRIGGER_TOUCH) else _OPEN[1], 1.0, trigger)
	if _THUMB_TOUCHES.any(_is_touched):
		_senses_thumb = true
		_pose.thumb_curl = lerpf(_ON_BUTTON, 1.0, grip)
	elif _senses_thumb and not _device.is_bare:
		_set_finger(0, Vector2(0.0, _THUMB_UP))


# A finger whose joints are not all known stays as the fist and the pinch have it.
func _read_joints(joints: XRHandTracker) -> void:
	var bends := Joints.read(joints)
	for finger in bends:
		_set_finger(finger, bends[finger])


func _set_finger(finger: int, bend: Vector2) -> void:
	_pose.set(_CURLS[finger], clampf(bend.x, 0.0, 1.0))
	_pose.set(_SPREADS[finger], clampf(bend.y, -1.0, 1.0))


func _is_touched(action: StringName) -> bool:
	return _controller != null and _controller.is_button_pressed(action)


func _on_button(_action: String) -> void:
	_told = -Vector2.ONE
