extends "hotbar_case.gd"
## Keys, the wheel and the shoulder buttons switch between slots.


func test_a_number_key_shows_at_once_and_again_puts_the_item_away():
	var items = await _stock("Torch", "Map")
	var changes = watch(hotbar.selection_changed)
	_click(_key(KEY_2))
	await frames()
	expect_eq(_lines(), ["[1] Torch", "> [2] Map", "[3]", "[4]"])
	expect(items[1].visible, "the item to show")
	await settle()
	_expect_selected(1, items[1])
	await _tap(_key(KEY_2))
	_expect_selected(-1)
	await _tap(_key(KEY_5))
	expect_eq(changes.calls, [[1], [-1]], "selection_changed")
	expect_eq(copies(hotbar).filter(func(copy): return copy.get_text() != ""), [hotbar], "shown")


func test_the_wheel_and_the_shoulder_buttons_go_round():
	var items = await _stock("Torch", "Map")
	await _scroll(-1)
	_expect_selected(1, items[1])
	await _scroll(2)
	_expect_selected(3)
	await _tap(_pad_button(JOY_BUTTON_RIGHT_SHOULDER))
	_expect_selected(0, items[0])
	await _tap(_pad_button(JOY_BUTTON_RIGHT_SHOULDER))
	await _tap(_pad_button(JOY_BUTTON_LEFT_SHOULDER))
	_expect_selected(0, items[0])
	await _scroll(-5, 0.25)
	_expect_selected(1, items[1])


func test_a_step_empties_the_hand_of_a_full_hotbar_and_passes_what_cannot_be_taken():
	var items = await _stock("A", "B", "C", "D")
	server(items[1]).manipulation.grab_enabled = false
	await settle()
	await _scroll(-1)
	_expect_selected(2, items[2])
	await _scroll(-2)
	_expect_selected(-1)
	await _scroll(-1)
	_expect_selected(0, items[0])


func test_switching_ten_times_a_second_while_walking_and_turning_is_never_wrong():
	var items = await _stock("A", "B", "C")
	var wrong_frames = 0
	_feed(_key(KEY_W), {pressed = true})
	for frame in 180:
		var slot = floori(frame / 6.0) % 3
		if frame % 6 == 0:
			_click(_key(KEY_1 + slot))
		_move_mouse(Vector2(10, 0))
		await frames()
		var shown = items.filter(func(item): return item.visible)
		wrong_frames += int(shown != [items[slot]] or not _lines()[slot].begins_with(">"))
	await _send(_key(KEY_W), {pressed = false})
	expect_more(player.position.length(), 2.0, "the way walked")
	expect_eq(wrong_frames, 0, "frames with the wrong item or slot")
	expect_eq(answers.all("accepted").count(true), 30, "accepted")
	_expect_selected(2, items[2])


func test_a_flick_of_the_wheel_is_never_refused():
	var items = await _stock("A", "B", "C")
	for notch in 102:
		_click(_mouse_button(MOUSE_BUTTON_WHEEL_DOWN))
		if notch % 10 == 9:
			await frames()
	expect_eq(hotbar.get_selected_slot(), 2, "selected at once")
	await settle()
	await settle()
	expect(false not in answers.all("accepted"), "no refusal")
	_expect_selected(2, items[2])


func test_the_selection_goes_back_after_a_refusal():
	var items = await _stock("Torch", "Map")
	await _tap(_key(KEY_1))
	server(items[1]).manipulation.grab_enabled = false
	await _tap(_key(KEY_2))
	expect_answer(answers.last("reason"), InteractionSystem.REJECT_UNAVAILABLE)
	_expect_selected(0, items[0])
	await _tap(_key(KEY_4))
	await _tap(_key(KEY_2))
	_expect_selected(3)


func test_the_selection_follows_what_the_server_gives_and_loads():
	var items = await _stock("Torch", "Map", "Key")
	expect(server(hand).give_item(server(items[2])), "the item to be given")
	await settle()
	_expect_selected(2, items[2])
	var saved = InteractionSystem.save_state(stage.server.level)
	await _tap(_key(KEY_1))
	expect_eq(InteractionSystem.load_state(stage.server.level, saved), OK)
	await settle()
	_expect_selected(2, items[2])


func test_it_follows_the_inputs_device_and_the_players_controls():
	var items = await _stock("Torch", "Map")
	input.device = 1
	_click(_key(KEY_2))
	_click(_pad_button(JOY_BUTTON_RIGHT_SHOULDER))
	var own = _pad_button(JOY_BUTTON_RIGHT_SHOULDER)
	own.device = 1
	player.controls_enabled = false
	await _tap(own)
	expect_eq(answers.count, 0, "requests")
	player.controls_enabled = true
	await _tap(own)
	_expect_selected(1, items[1])
