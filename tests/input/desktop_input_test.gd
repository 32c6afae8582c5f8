extends "input_case.gd"
## Taking, using, dropping and throwing with keys, mouse buttons and gamepads.


func test_the_use_key_takes_and_then_drops():
	var crate = await add_crate()
	await _tap(_key(KEY_E))
	expect_held(crate)
	await _tap(_key(KEY_E))
	expect_free(crate)
	expect_everywhere_at(crate, AHEAD)


func test_the_use_key_uses_what_cannot_be_taken():
	var uses = watch(server(await add_door()).interactable.interacted)
	await _tap(_key(KEY_E))
	expect_eq([uses.count, answers.count], [1, 1])


func test_the_use_key_only_takes_what_can_be_both_taken_and_used():
	var gadget = await add_gadget()
	await _tap(_key(KEY_E))
	expect_eq(answers.all("action"), [InteractionSystem.ACTION_GRAB])
	expect_held(gadget)


func test_one_press_with_a_box_in_front_of_a_door_only_drops_the_box():
	await _carry_aside()
	var uses = watch(server(await add_door()).interactable.interacted)
	await _tap(_key(KEY_E))
	expect_eq(answers.all("action"), [InteractionSystem.ACTION_RELEASE])
	expect_eq(uses.count, 0, "uses of the door")


func test_the_throw_key_throws_where_the_player_looks():
	var crate = await hold_crate()
	pawn.aim_at(ASIDE)
	await _tap(_key(KEY_F))
	expect_near(server(crate).linear_velocity, Vector3.LEFT * input.throw_speed, 0.01)


func test_the_mouse_button_uses_the_held_item():
	var crate = await hold_crate()
	var uses = watch(server(crate).manipulation.used)
	await _tap(_mouse_button(MOUSE_BUTTON_LEFT))
	expect_eq(uses.count, 1)
	expect_held(crate)


func test_an_empty_hand_neither_throws_nor_uses_an_item():
	await add_gadget()
	await _tap(_key(KEY_F))
	await _tap(_mouse_button(MOUSE_BUTTON_LEFT))
	expect_eq(answers.calls, [])


func test_key_repeat_is_not_a_press():
	var crate = await add_crate()
	var key = _key(KEY_E)
	await _send(key, {pressed = true})
	await _send(key, {pressed = true, echo = true})
	await _send(key, {pressed = false})
	expect_eq(answers.count, 1, "answers")
	expect_held(crate)


func test_hold_to_carry_drops_when_the_key_comes_up():
	input.hold_to_carry = true
	var crate = await add_crate()
	await _send(_key(KEY_E), {pressed = true})
	expect_held(crate)
	await _send(_key(KEY_E), {pressed = false})
	expect_free(crate)


func test_hold_to_carry_survives_a_tap_shorter_than_the_round_trip():
	input.hold_to_carry = true
	var crate = await add_crate()
	await _tap(_key(KEY_E))
	expect_free(crate)
	expect_empty()


func test_a_refused_press_says_why():
	await add_crate(AHEAD, {"manipulation.grab_enabled": false})
	await _tap(_key(KEY_E))
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_UNAVAILABLE])


func test_a_gamepad_takes_uses_and_throws():
	var crate = await add_crate()
	var uses = watch(server(crate).manipulation.used)
	await _tap(_pad_button(JOY_BUTTON_X))
	var trigger = InputEventJoypadMotion.new()
	for travel in [0.6, 0.8, 1.0, 0.0]:
		await _send(trigger, {axis = JOY_AXIS_TRIGGER_RIGHT, axis_value = travel})
	await _tap(_pad_button(JOY_BUTTON_RIGHT_SHOULDER))
	expect_eq(uses.count, 1, "uses for one pull")
	expect_near(server(crate).linear_velocity, Vector3.FORWARD * input.throw_speed, 0.01)


func test_typing_into_a_text_field_takes_nothing():
	await add_crate()
	var field = LineEdit.new()
	add_child(field)
	field.edit()
	var key = _key(KEY_E)
	key.unicode = ord("e")
	await _tap(key)
	expect_eq([field.text, answers.count], ["e", 0])


func test_a_paused_game_ignores_presses():
	await add_crate()
	get_tree().paused = true
	await _tap(_key(KEY_E))
	expect_eq(answers.calls, [])


func test_another_players_input_node_ignores_this_keyboard():
	var crate = await add_crate()
	configure(hand, {controller_peer = 99})
	await settle()
	await _tap(_key(KEY_E))
	expect_eq(answers.calls, [])
	expect_free(crate)


func test_a_wrong_parent_is_reported_once():
	var stray = InteractionDesktopInput.new()
	pawn.add_child(stray, true)
	expect_error("InteractorNode", stray.get_path())
	await _tap(_key(KEY_E))
