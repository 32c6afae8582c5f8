extends RefCounted
# The addon's input actions and their default bindings. Not part of the public API.

const _ALL_DEVICES := -1
# Half travel, so that a finger resting on a trigger does nothing.
const _DEADZONE := 0.5


# Returns whether any action was missing. The caller saves the settings.
static func add_to_project_settings() -> bool:
	var added := false
	var bindings := _bindings()
	for action in bindings:
		var setting := "input/%s" % action
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(
				setting, {"deadzone": _DEADZONE, "events": bindings[action]}
			)
			added = true
	return added


# Keeps those that the user has changed. Returns whether any went. The caller saves the settings.
static func remove_from_project_settings() -> bool:
	var removed := false
	var bindings := _bindings()
	for action in bindings:
		var setting := "input/%s" % action
		var saved: Dictionary = ProjectSettings.get_setting(setting, {})
		# As text, since two events are equal only if they are one object.
		var is_bound_alike := var_to_str(saved.get("events")) == var_to_str(bindings[action])
		if is_bound_alike and saved.get("deadzone") == _DEADZONE:
			ProjectSettings.set_setting(setting, null)
			removed = true
	return removed


static func add_to_input_map() -> void:
	var bindings := _bindings()
	for action in bindings:
		if not InputMap.has_action(action):
			InputMap.add_action(action, _DEADZONE)
			for event: InputEvent in bindings[action]:
				InputMap.action_add_event(action, event)


# Games that never enable the plugin get these at run time, so a change here rebinds their controls.
static func _bindings() -> Dictionary[StringName, Array]:
	return {
		&"interaction_use": [_key(KEY_E), _pad(JOY_BUTTON_X)],
		&"interaction_throw": [_key(KEY_F), _pad(JOY_BUTTON_RIGHT_SHOULDER)],
		&"interaction_use_held": [_mouse(MOUSE_BUTTON_LEFT), _trigger(JOY_AXIS_TRIGGER_RIGHT)],
		&"interaction_reload": [_key(KEY_R), _pad(JOY_BUTTON_Y)],
		&"interaction_turn": [_mouse(MOUSE_BUTTON_RIGHT), _trigger(JOY_AXIS_TRIGGER_LEFT)],
		&"interaction_push": [_mouse(MOUSE_BUTTON_WHEEL_UP), _pad(JOY_BUTTON_DPAD_UP)],
		&"interaction_pull": [_mouse(MOUSE_BUTTON_WHEEL_DOWN), _pad(JOY_BUTTON_DPAD_DOWN)],
		&"interaction_next_slot":
		[_mouse(MOUSE_BUTTON_WHEEL_DOWN), _pad(JOY_BUTTON_RIGHT_SHOULDER)],
		&"interaction_previous_slot":
		[_mouse(MOUSE_BUTTON_WHEEL_UP), _pad(JOY_BUTTON_LEFT_SHOULDER)],
		&"interaction_slot_1": [_key(KEY_1)],
		&"interaction_slot_2": [_key(KEY_2)],
		&"interaction_slot_3": [_key(KEY_3)],
		&"interaction_slot_4": [_key(KEY_4)],
		&"interaction_slot_5": [_key(KEY_5)],
		&"interaction_slot_6": [_key(KEY_6)],
		&"interaction_slot_7": [_key(KEY_7)],
		&"interaction_slot_8": [_key(KEY_8)],
		&"interaction_slot_9": [_key(KEY_9)],
		&"interaction_slot_10": [_key(KEY_0)],
	}


static func _key(key: Key) -> InputEvent:
	var event := InputEventKey.new()
	event.device = _ALL_DEVICES
	event.physical_keycode = key
	return event


static func _mouse(button: MouseButton) -> InputEvent:
	var event := InputEventMouseButton.new()
	event.device = _ALL_DEVICES
	event.button_index = button
	return event


static func _pad(button: JoyButton) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.device = _ALL_DEVICES
	event.button_index = button
	return event


static func _trigger(axis: JoyAxis) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.device = _ALL_DEVICES
	event.axis = axis
	event.axis_value = 1.0
	return event
