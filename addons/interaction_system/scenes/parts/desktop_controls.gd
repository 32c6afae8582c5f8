extends Node
# Reads how a desktop player wants to move, and looks after the mouse. Not part of the public API.

const _ALL_DEVICES := -1
const _DEADZONE := 0.2
const _JUMP := &"interaction_jump"
# For each action: its key, and its stick's axis and direction.
const _DIRECTIONS: Dictionary[StringName, Array] = {
	&"interaction_move_left": [KEY_A, JOY_AXIS_LEFT_X, -1.0],
	&"interaction_move_right": [KEY_D, JOY_AXIS_LEFT_X, 1.0],
	&"interaction_move_forward": [KEY_W, JOY_AXIS_LEFT_Y, -1.0],
	&"interaction_move_back": [KEY_S, JOY_AXIS_LEFT_Y, 1.0],
	&"interaction_look_left": [KEY_NONE, JOY_AXIS_RIGHT_X, -1.0],
	&"interaction_look_right": [KEY_NONE, JOY_AXIS_RIGHT_X, 1.0],
	&"interaction_look_up": [KEY_NONE, JOY_AXIS_RIGHT_Y, -1.0],
	&"interaction_look_down": [KEY_NONE, JOY_AXIS_RIGHT_Y, 1.0],
}

# Called with the pixels that a captured mouse has moved.
var mouse_moved: Callable
var captures_mouse := true
var is_active := false:
	set(value):
		if value != is_active:
			is_active = value
			_capture(value and can_process())


func _enter_tree() -> void:
	for action in _DIRECTIONS:
		var stick := InputEventJoypadMotion.new()
		stick.axis = _DIRECTIONS[action][1]
		stick.axis_value = _DIRECTIONS[action][2]
		_add_action(action, _DIRECTIONS[action][0], stick)
	var button := InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_A
	_add_action(_JUMP, KEY_SPACE, button)


func _notification(what: int) -> void:
	if is_active and (what == NOTIFICATION_PAUSED or what == NOTIFICATION_UNPAUSED):
		_capture(what == NOTIFICATION_UNPAUSED)


# Not _unhandled_input: a captured mouse rests on whatever Control is in the middle of the screen.
# The hand's input comes first, and consumes the motion that turns an item.
func _input(event: InputEvent) -> void:
	if is_active and event is InputEventMouseMotion and _has_mouse():
		mouse_moved.call((event as InputEventMouseMotion).screen_relative)


func _unhandled_input(event: InputEvent) -> void:
	if not is_active:
		return
	if event.is_action_pressed(&"ui_cancel"):
		_capture(false)
	elif event is InputEventMouseButton and event.is_pressed():
		_capture(true)


func get_walk() -> Vector2:
	var walk := Input.get_vector(
		&"interaction_move_left",
		&"interaction_move_right",
		&"interaction_move_forward",
		&"interaction_move_back"
	)
	return walk if walk != Vector2.ZERO and _is_listening() else Vector2.ZERO


func get_look() -> Vector2:
	var look := Input.get_vector(
		&"interaction_look_left",
		&"interaction_look_right",
		&"interaction_look_up",
		&"interaction_look_down"
	)
	return look if look != Vector2.ZERO and _is_listening() else Vector2.ZERO


func wants_jump() -> bool:
	return Input.is_action_just_pressed(_JUMP) and _is_listening()


# Polled actions also see the keys that are typed into a text field.
func _is_listening() -> bool:
	var focus := get_viewport().gui_get_focus_owner()
	# By name, since an export template without the advanced GUI has no such class.
	var is_in_text := focus != null and focus.is_class("TextEdit")
	var is_typing := is_in_text or (focus is LineEdit and (focus as LineEdit).is_editing())
	return is_active and not is_typing


# With no display there is nothing to capture, and motion can only come from a script.
func _has_mouse() -> bool:
	return (
		Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
		or not DisplayServer.has_feature(DisplayServer.FEATURE_MOUSE)
	)


func _capture(captured: bool) -> void:
	if captures_mouse:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if captured else Input.MOUSE_MODE_VISIBLE


func _add_action(action: StringName, key: Key, gamepad_event: InputEvent) -> void:
	if InputMap.has_action(action):
		return
	InputMap.add_action(action, _DEADZONE)
	if key != KEY_NONE:
		var key_event := InputEventKey.new()
		key_event.device = _ALL_DEVICES
		key_event.physical_keycode = key
		InputMap.action_add_event(action, key_event)
	gamepad_event.device = _ALL_DEVICES
	InputMap.action_add_event(action, gamepad_event)
