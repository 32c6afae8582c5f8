extends "hotbar_case.gd"
## What is taken gets a slot, and the hand keeps the buttons that it shares with the hotbar.

const Chest := preload("chest.gd")


func test_what_is_taken_gets_the_selected_slot_with_no_flicker():
	var item = await add_crate(IN_SIGHT, {"manipulation.inventory_text": "Map"})
	await _tap(_key(KEY_3))
	_click(_key(KEY_E))
	_feed(_key(KEY_W), {pressed = true})
	var hidden_frames = 0
	var texts = []
	for frame in 70:
		_move_mouse(Vector2(5, 0))
		await end_of_frame()
		hidden_frames += copies(item).filter(func(copy): return not copy.visible).size()
		if texts.is_empty() or texts[-1] != _lines()[2]:
			texts.append(_lines()[2])
		await frames()
	await _send(_key(KEY_W), {pressed = false})
	_expect_selected(2, item)
	expect_eq(hidden_frames, 0, "frames in which a machine hides it")
	expect_eq(texts.filter(func(text): return text != "> [3]"), ["> [3] Map"], "the slot's texts")
	expect_eq(texts[-1], "> [3] Map")
	await _tap(_key(KEY_E))
	expect_free(item)
	expect_eq(_lines()[2], "> [3]")


func test_an_item_that_is_switched_away_at_once_still_gets_its_slot():
	var item = await add_crate(IN_SIGHT)
	await _tap(_key(KEY_3))
	_click(_key(KEY_E))
	await frames(2)
	await _tap(_key(KEY_2))
	_expect_selected(1)
	expect_eq(inventory.find_slot(item), 2, "its slot")
	expect(false not in answers.all("accepted"), "no refusal")


func test_a_given_item_gets_the_selected_slot():
	var item = await add_crate(ASIDE)
	server(hand).give_item(server(item))
	await settle()
	await settle()
	_expect_selected(0, item)


func test_a_crate_that_does_not_fit_is_carried_pushed_and_thrown_as_ever():
	configure(inventory, {maximum_mass = 0.5})
	var crate = await add_crate(IN_SIGHT)
	await _tap(_key(KEY_E))
	await _scroll(2)
	expect_near(crate.global_position, IN_SIGHT + Vector3.FORWARD * 0.2, 0.01)
	expect_eq(answers.all("accepted"), [true], "answers")
	expect_eq(prompt.get_text(), "[E] Drop\n[F] Throw")
	var changes = watch(hotbar.selection_changed)
	await _tap(_key(KEY_2))
	expect("There is no room for it." in prompt.get_text(), "the refusal")
	await _tap(_pad_button(JOY_BUTTON_RIGHT_SHOULDER))
	expect_free(crate)
	expect_eq(changes.count, 0, "changes of the selection")


func test_with_assigning_off_an_empty_slots_key_gives_it_the_item():
	hotbar.assign_taken_items = false
	var crate = await add_crate(IN_SIGHT)
	await _tap(_key(KEY_E))
	await settle()
	expect_eq(inventory.find_slot(crate), -1, "its slot")
	await _tap(_key(KEY_4))
	_expect_selected(3, crate)


func test_the_turn_button_gives_an_equipped_item_the_wheel_and_the_throw():
	configure(hand, {grab_offset = Vector3(0, 0, -1)})
	var item = (await _stock("Map"))[0]
	await _tap(_key(KEY_1))
	var before = in_palm(item).origin
	await _drag(Vector2.ZERO, 2)
	_expect_selected(0, item)
	expect_near(in_palm(item).origin.distance_to(before), 0.2, 0.01, "the push")
	expect("[F] Throw" in prompt.get_text(), "the key alone")
	_tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	await frames(2)
	expect("[LT] [RB] Throw" in prompt.get_text(), "both buttons in " + prompt.get_text())
	await _tap(_pad_button(JOY_BUTTON_RIGHT_SHOULDER))
	expect_free(item)
	expect_eq(hotbar.get_selected_slot(), 0, "selected slot")


func test_the_wheel_chooses_among_several_entries():
	await add_door(IN_SIGHT, _offering({text = "Open"}, {text = "Knock"}))
	await _scroll(-1)
	expect_eq([input.get_selected_index(), hotbar.get_selected_slot()], [1, 0], "entry and slot")
	await _tap(_pad_button(JOY_BUTTON_RIGHT_SHOULDER))
	expect_eq([input.get_selected_index(), hotbar.get_selected_slot()], [1, 1], "entry and slot")


func test_an_option_of_the_held_item_keeps_its_button():
	var item = (await _stock("Scope"))[0]
	var zoom = {text = "Zoom", for_holder = true, holder_action = &"interaction_push"}
	configure(item, _offering(zoom))
	await _tap(_key(KEY_1))
	await _scroll(1)
	_expect_selected(0, item)
	await _scroll(-1)
	_expect_selected(1)


func test_a_chest_takes_an_item_and_gives_it_back():
	var item = (await _stock("Map"))[0]
	await _tap(_key(KEY_1))
	var chest = await add(_build_chest, IN_SIGHT)
	await _tap(_key(KEY_E))
	_expect_selected(0)
	expect_eq(chest.inventory.get_item(0), item, "what is in the chest")
	await _tap(_key(KEY_3))
	await _tap(_key(KEY_E))
	await settle()
	_expect_selected(2, item)


func _build_chest():
	var chest = Chest.new()
	var parts = [CollisionShape3D.new(), InteractionInventory.new(), InteractableNode.new()]
	parts[0].shape = BoxShape3D.new()
	parts[2].interacted.connect(chest._on_interacted)
	parts[2].options = _offering({text = "Open", allow_while_holding = true}).values()[0]
	for part in parts:
		chest.add_child(part, true)
	return chest
