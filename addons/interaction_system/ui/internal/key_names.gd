extends RefCounted
# Names keys as the player's keyboard layout has them, and mouse buttons.
# Not part of the public API.

const _MOUSE_BUTTONS: Dictionary[MouseButton, String] = {
	MOUSE_BUTTON_LEFT: "Left click",
	MOUSE_BUTTON_RIGHT: "Right click",
	MOUSE_BUTTON_MIDDLE: "Middle click",
	MOUSE_BUTTON_WHEEL_UP: "Wheel up",
	MOUSE_BUTTON_WHEEL_DOWN: "Wheel down",
	MOUSE_BUTTON_WHEEL_LEFT: "Wheel left",
	MOUSE_BUTTON_WHEEL_RIGHT: "Wheel right",
	MOUSE_BUTTON_XBUTTON1: "Mouse 4",
	MOUSE_BUTTON_XBUTTON2: "Mouse 5",
}
# Other display servers log an error when they are asked about the layout.
const _KNOW_LAYOUTS: Array[String] = ["Windows", "macOS", "X11", "Wayland"]


static func name_of(event: InputEventWithModifiers) -> String:
	var parts := PackedStringArray()
	if event.ctrl_pressed:
		parts.append(OS.get_keycode_string(KEY_CTRL))
	if event.alt_pressed:
		parts.append(OS.get_keycode_string(KEY_ALT))
	if event.shift_pressed:
		parts.append(OS.get_keycode_string(KEY_SHIFT))
	if event.meta_pressed:
		parts.append(OS.get_keycode_string(KEY_META))
	var name := _name_without_modifiers(event)
	if name not in parts:
		parts.append(name)
	return "+".join(parts)


static func _name_without_modifiers(event: InputEvent) -> String:
	if event is InputEventMouseButton:
		return _MOUSE_BUTTONS.get((event as InputEventMouseButton).button_index, "Mouse")
	var key := _find_key(event as InputEventKey)
	var is_printable := key > KEY_SPACE and key < KEY_SPECIAL
	return char(key).to_upper() if is_printable else OS.get_keycode_string(key)


# In the order in which the InputMap matches them.
static func _find_key(event: InputEventKey) -> Key:
	if event.keycode:
		return event.keycode
	var physical := event.physical_keycode
	if not physical:
		return event.key_label
	var knows := DisplayServer.get_name() in _KNOW_LAYOUTS
	var key := DisplayServer.keyboard_get_keycode_from_physical(physical) if knows else KEY_NONE
	return key if key else physical
