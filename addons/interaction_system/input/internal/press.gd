extends RefCounted
# One key, button or trigger, from going down to coming up. Not part of the public API.

const NO_GAMEPAD := -1

# An axis comes up well below where it went down, so that trembling there is not a second press.
const _RELEASE_FRACTION := 0.5
const _WHEEL_BUTTONS: Array[MouseButton] = [
	MOUSE_BUTTON_WHEEL_UP,
	MOUSE_BUTTON_WHEEL_DOWN,
	MOUSE_BUTTON_WHEEL_LEFT,
	MOUSE_BUTTON_WHEEL_RIGHT,
]

var acted_on := false

var _event: InputEvent
var _action: StringName
var _release_level: float
# False for an event pushed straight into a viewport, which the Input singleton never hears of.
var _can_poll: bool


func _init(event: InputEvent, action: StringName) -> void:
	_event = event
	_action = action
	_release_level = InputMap.action_get_deadzone(action) * _RELEASE_FRACTION
	_can_poll = is_down()


# 0 for anything but the mouse wheel.
static func count_notches(event: InputEvent) -> float:
	var wheel := event as InputEventMouseButton
	if not wheel or wheel.button_index not in _WHEEL_BUTTONS:
		return 0.0
	# A touchpad sends fractions of a notch, and a platform that cannot tell sends 0.
	return wheel.factor if wheel.factor > 0.0 else 1.0


func is_of(action: StringName) -> bool:
	return action == _action


func get_gamepad() -> int:
	var is_gamepad := _event is InputEventJoypadButton or _event is InputEventJoypadMotion
	return _event.device if is_gamepad else NO_GAMEPAD


func is_same_control(event: InputEvent) -> bool:
	return event.device == _event.device and _event.is_match(event, false)


func is_ended_by(event: InputEvent) -> bool:
	if not is_same_control(event):
		return false
	var motion := event as InputEventJoypadMotion
	return not _is_pulled(motion.axis_value) if motion else event.is_released()


# Asks a gamepad itself, since in split screen another player may be holding the same action.
func is_down() -> bool:
	var motion := _event as InputEventJoypadMotion
	if motion:
		return _is_pulled(Input.get_joy_axis(motion.device, motion.axis))
	var button := _event as InputEventJoypadButton
	if button:
		return Input.is_joy_button_pressed(button.device, button.button_index)
	return InputMap.has_action(_action) and Input.is_action_pressed(_action)


# Whether it came up with no event reaching us: the gamepad was unplugged, or a node consumed it.
func was_missed() -> bool:
	return _can_poll and not is_down()


func _is_pulled(value: float) -> bool:
	return value * signf((_event as InputEventJoypadMotion).axis_value) > _release_level
