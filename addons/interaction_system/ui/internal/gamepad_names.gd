extends RefCounted
# Names gamepad buttons as they are printed on the pad. Not part of the public API.

# As InteractionPrompt.GamepadStyle.
enum { XBOX = 1, PLAYSTATION, NINTENDO }

const _VENDORS: Dictionary[int, int] = {0x054c: PLAYSTATION, 0x057e: NINTENDO}
const _WORDS: Dictionary[int, Array] = {
	PLAYSTATION: ["playstation", "dualshock", "dualsense", "sony", "ps3", "ps4", "ps5"],
	NINTENDO: ["nintendo", "switch", "joy-con"],
}
# One name for every pad, or one for each style.
const _BUTTONS: Dictionary[JoyButton, Array] = {
	JOY_BUTTON_A: ["A", "Cross", "B"],
	JOY_BUTTON_B: ["B", "Circle", "A"],
	JOY_BUTTON_X: ["X", "Square", "Y"],
	JOY_BUTTON_Y: ["Y", "Triangle", "X"],
	JOY_BUTTON_BACK: ["View", "Share", "-"],
	JOY_BUTTON_GUIDE: ["Guide", "PS", "Home"],
	JOY_BUTTON_START: ["Menu", "Options", "+"],
	JOY_BUTTON_LEFT_STICK: ["LS", "L3", "LS"],
	JOY_BUTTON_RIGHT_STICK: ["RS", "R3", "RS"],
	JOY_BUTTON_LEFT_SHOULDER: ["LB", "L1", "L"],
	JOY_BUTTON_RIGHT_SHOULDER: ["RB", "R1", "R"],
	JOY_BUTTON_DPAD_UP: ["D-pad up"],
	JOY_BUTTON_DPAD_DOWN: ["D-pad down"],
	JOY_BUTTON_DPAD_LEFT: ["D-pad left"],
	JOY_BUTTON_DPAD_RIGHT: ["D-pad right"],
	JOY_BUTTON_MISC1: ["Share", "Mute", "Capture"],
	JOY_BUTTON_PADDLE1: ["P1"],
	JOY_BUTTON_PADDLE2: ["P2"],
	JOY_BUTTON_PADDLE3: ["P3"],
	JOY_BUTTON_PADDLE4: ["P4"],
	JOY_BUTTON_TOUCHPAD: ["Touchpad"],
}
const _TRIGGERS: Dictionary[JoyAxis, Array] = {
	JOY_AXIS_TRIGGER_LEFT: ["LT", "L2", "ZL"],
	JOY_AXIS_TRIGGER_RIGHT: ["RT", "R2", "ZR"],
}
# The negative direction, then the positive.
const _STICKS: Dictionary[JoyAxis, Array] = {
	JOY_AXIS_LEFT_X: ["Left stick left", "Left stick right"],
	JOY_AXIS_LEFT_Y: ["Left stick up", "Left stick down"],
	JOY_AXIS_RIGHT_X: ["Right stick left", "Right stick right"],
	JOY_AXIS_RIGHT_Y: ["Right stick up", "Right stick down"],
}


static func detect_style(gamepad: int) -> int:
	if gamepad not in Input.get_connected_joypads():
		return XBOX
	var vendor := str(Input.get_joy_info(gamepad).get("vendor_id", 0)).to_int()
	return style_of(Input.get_joy_name(gamepad), vendor)


static func style_of(name: String, vendor: int) -> int:
	if vendor in _VENDORS:
		return _VENDORS[vendor]
	for style in _WORDS:
		if _WORDS[style].any(func(word: String) -> bool: return name.containsn(word)):
			return style
	return XBOX


static func name_of(event: InputEvent, style: int) -> String:
	var button := event as InputEventJoypadButton
	if button:
		return _pick(_BUTTONS.get(button.button_index, ["#%d" % button.button_index]), style)
	var motion := event as InputEventJoypadMotion
	if motion.axis in _STICKS:
		return _STICKS[motion.axis][int(motion.axis_value > 0.0)]
	return _pick(_TRIGGERS.get(motion.axis, ["Axis %d" % motion.axis]), style)


static func _pick(names: Array, style: int) -> String:
	return names[clampi(style - XBOX, 0, names.size() - 1)]
