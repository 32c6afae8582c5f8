extends "hotbar_case.gd"
## What a hotbar draws, where, and what it says of a wrong scene.


func variants():
	return [{mode = "offline"}]


func test_a_slot_shows_the_icon_and_plain_text_or_else_the_name():
	var items = await _stock("[b]Map[/b] %s", "", "Very long ".repeat(500))
	items[0].manipulation.inventory_icon = PlaceholderTexture2D.new()
	items[1].name = "Pistol_3"
	await seconds(0.55)
	expect("[b]Map[/b] %s" in _words() and "Pistol" in _words(), "the texts in %s" % [_words()])
	var icons = _controls("TextureRect").map(func(icon): return icon.texture)
	expect_eq(icons, [items[0].manipulation.inventory_icon], "icons")
	for slot in _part("Slots").get_children():
		expect_eq(slot.size, Vector2(80, 68), "a slot's size")
	expect_eq(_part("Row").get_rect().get_center().x, 576.0, "the middle")
	expect_eq(_part("Row").get_rect().end.y, 632.0, "the bottom")


func test_256_slots_fit_the_screen_and_a_step_passes_the_gaps():
	configure(inventory, {slot_count = 256})
	var items = await _stock("Map", "Key")
	inventory.store(items[1], 200)
	await _scroll(-2)
	_expect_selected(200, items[1])
	expect_eq(_lines().size(), 10, "slots in view")
	expect("> Key" in _lines() and "201 / 256" in _words(), "the slot and the counter")
	get_window().size = Vector2i(480, 360)
	await frames(3)
	expect(Rect2(0, 0, 480, 360).encloses(_part("Row").get_rect()), "the row to fit")
	expect("> Key" in _lines(), "the slot to stay in view")
	await _scroll(-2)
	_expect_selected(0, items[0])


func test_it_names_rebound_keys_and_a_gamepads_buttons():
	InputMap.add_action(&"hotbar_test")
	InputMap.action_add_event(&"hotbar_test", _key(KEY_Q))
	hotbar.slot_actions = [&"", &"hotbar_test"]
	await _tap(_key(KEY_Q))
	expect_eq(_lines(), ["", "> [Q]", "", ""])
	await _tap(_pad_button(JOY_BUTTON_LEFT_SHOULDER))
	expect_eq(_words().filter(func(word): return word != ""), ["LB", "RB"])
	hotbar.slot_actions = []
	InputMap.erase_action(&"hotbar_test")


func test_a_trigger_steps_once_for_each_pull():
	hotbar.next_action = &"interaction_turn"
	for value in [0.6, 0.8, 1.0, 0.0, 0.7, 0.9]:
		_tilt(JOY_AXIS_TRIGGER_LEFT, value)
	expect_eq(hotbar.get_selected_slot(), 2, "selected slot")


func test_it_takes_a_theme_and_a_viewport():
	var view = SubViewport.new()
	add_child(view)
	hotbar.viewport = view
	hotbar.theme = Theme.new()
	hotbar.theme.set_constant(&"slot_width", &"InteractionHotbar", 60)
	await frames(3)
	expect_eq(_words(), [], "the window's words")
	expect_eq(_part("Slot", view).size, Vector2(60, 68), "a slot's size")


func test_it_rests_while_nothing_changes():
	await _stock("Map")
	await _tap(_key(KEY_1))
	var draws = _controls().map(func(control): return watch(control.draw))
	var busy_frames = 0
	for frame in 60:
		await frames()
		busy_frames += int(hotbar.is_processing_internal())
	expect_less(busy_frames, 3, "frames with work in a second")
	expect_eq(draws.filter(func(seen): return seen.count > 0), [], "controls that were redrawn")


func test_it_hides_in_a_pause_and_without_an_inventory():
	get_tree().paused = true
	expect_eq(_words(), [], "words in a pause")
	get_tree().paused = false
	await frames(2)
	expect_eq(_lines().size(), 4, "slots")
	inventory.free()
	await seconds(0.55)
	expect_eq(hotbar.get_text(), "")
	expect_error("has no inventory. Add an InteractionInventory")
	await _tap(_key(KEY_2))


func test_a_handler_may_remove_the_player():
	await _stock("Map", "Key")
	hotbar.selection_changed.connect(func(_slot): player.get_parent().remove_child(player))
	await _tap(_key(KEY_2))
	expect_eq(_words(), [], "words")
	player.free()


func test_wrong_arguments_and_scenes_are_reported():
	expect_error("select() takes a slot from -1 to 3, not 4")
	hotbar.select(4)
	expect_eq(hotbar._get_configuration_warnings(), [], "warnings")
	hand.move_child(hotbar, 0)
	inventory.free()
	expect_eq(hotbar._get_configuration_warnings().size(), 2, "warnings")
	expect_error("must be a child of an InteractorNode")
	add_child(InteractionHotbar.new())
