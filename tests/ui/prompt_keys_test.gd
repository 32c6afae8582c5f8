extends "prompt_case.gd"
## Which key or button the prompt shows.

const ACTION := &"prompt_test"
const GamepadNames := preload("res://addons/interaction_system/ui/internal/gamepad_names.gd")


func before_each():
	await super()
	InputMap.add_action(ACTION)
	await add_door()


func after_each():
	super()
	InputMap.erase_action(ACTION)


func test_it_follows_rebinding():
	input.use_action = ACTION
	var chord = _key(KEY_SPACE)
	chord.ctrl_pressed = true
	var names = {
		_key(KEY_SEMICOLON): ";",
		chord: "Ctrl+Space",
		_mouse_button(MOUSE_BUTTON_XBUTTON1): "Mouse 4",
		_pad_button(JOY_BUTTON_LEFT_SHOULDER): "LB",
	}
	for event in names:
		InputMap.action_erase_events(ACTION)
		InputMap.action_add_event(ACTION, event)
		await frames(2)
		expect_eq(_words(), [names[event], "Use"])


func test_it_follows_the_last_device_but_not_drift():
	_tilt(JOY_AXIS_RIGHT_X, 0.2)
	await _expect_key("E")
	_tilt(JOY_AXIS_RIGHT_X, 0.9)
	_move_mouse(Vector2(1, 0))
	await _expect_key("X")
	_move_mouse(Vector2(20, 0))
	await _expect_key("E")


func test_it_hears_a_gamepad_in_a_pause_and_its_unplugging():
	get_tree().paused = true
	await _tap(_pad_button(JOY_BUTTON_B))
	get_tree().paused = false
	await _expect_key("X")
	Input.joy_connection_changed.emit(0, false)
	await _expect_key("E")


func test_a_player_with_one_device_sees_only_its_bindings():
	input.device = InteractionDesktopInput.DEVICE_KEYBOARD_AND_MOUSE
	await _tap(_pad_button(JOY_BUTTON_B))
	await _expect_key("E")
	Stage.apply(input, {device = 1, use_action = ACTION})
	for gamepad in 2:
		var button = _pad_button([JOY_BUTTON_A, JOY_BUTTON_Y][gamepad])
		button.device = gamepad
		InputMap.action_add_event(ACTION, button)
	await _tap(_key(KEY_Q))
	await _expect_key("Y")


func test_buttons_are_named_for_the_family():
	input.device = 0
	prompt.gamepad_style = InteractionPrompt.GamepadStyle.GAMEPAD_NINTENDO
	await _expect_key("Y")
	prompt.gamepad_style = InteractionPrompt.GamepadStyle.GAMEPAD_PLAYSTATION
	await _expect_key("Square")
	expect_eq(_words(), ["Use"], "words beside a picture of the button")
	expect(_part("Icon").texture != null, "a picture")


func test_the_family_is_known_by_name_or_maker():
	expect_eq(
		GamepadNames.style_of("PS5 Controller", 0),
		InteractionPrompt.GamepadStyle.GAMEPAD_PLAYSTATION
	)
	expect_eq(
		GamepadNames.style_of("Wireless Controller", 0x054c),
		InteractionPrompt.GamepadStyle.GAMEPAD_PLAYSTATION
	)
	expect_eq(
		GamepadNames.style_of("Nintendo Switch Pro Controller", 0),
		InteractionPrompt.GamepadStyle.GAMEPAD_NINTENDO
	)
	expect_eq(
		GamepadNames.style_of("Xbox Wireless Controller", 0x045e),
		InteractionPrompt.GamepadStyle.GAMEPAD_XBOX
	)


func _expect_key(key):
	await frames(2)
	expect_eq(prompt.get_text(), "[%s] Use" % key)
