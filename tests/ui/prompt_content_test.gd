extends "prompt_case.gd"
## Menus, hints, markers and translations.


func test_the_key_is_beside_the_selected_row():
	await add_gadget(AHEAD, _offering({text = "Eat"}))
	expect_eq(prompt.get_text(), "[E] Take\nEat\n[Wheel] Choose")
	await _scroll(-1)
	expect_eq(_words(), ["Take", "E", "Eat", "Choose"])


func test_the_menu_stays_through_a_hold():
	await add_gadget(AHEAD, _offering({text = "Eat", use_time = 5.0}))
	input.select(1)
	await _send(_key(KEY_E), {pressed = true})
	expect_eq(_words(), ["Take", "E", "Eat", "Hold"])
	expect_more(_part("Keys").progress, 0.0, "progress")


func test_a_refusal_goes_when_another_target_gets_the_focus():
	await add_crate(AHEAD, {"manipulation.grab_enabled": false})
	await add_door(ASIDE)
	await _tap(_key(KEY_E))
	expect_eq(_words(), ["You cannot do that."])
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq(_words(), ["E", "Use"])


func test_a_long_menu_shows_the_rows_around_the_selection():
	await add_door(AHEAD, callv("_offering", range(40).map(func(i): return {text = str(i)})))
	input.select(39)
	await frames(2)
	expect_eq(_words(), ["35", "36", "37", "38", "E", "39", "40 / 40", "Choose"])


func test_hints_follow_what_the_item_allows():
	var torch = await add_crate(AHEAD, with_profile({allow_throw = false}))
	torch.set_meta(&"interaction_use_text", "Light")
	torch.set_meta(&"interaction_take_text", "Take the torch")
	await frames(2)
	expect_eq(prompt.get_text(), "[E] Take the torch")
	await _tap(_key(KEY_E))
	expect_eq(prompt.get_text(), "[E] Drop\n[Left click] Light")
	prompt.show_held_hints = false
	await frames(2)
	expect_eq(_words(), [])


func test_a_drawer_is_let_go_and_slid():
	var drawer = {constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 1}
	await hold_crate(AHEAD, with_profile(drawer))
	expect_eq(prompt.get_text(), "[E] Let go\n[Wheel] Slide")


func test_a_shared_key_is_named_only_for_the_action_that_wins():
	input.throw_action = input.use_action
	await hold_crate()
	expect_eq(_words(), ["E", "Throw"])


func test_it_works_with_no_input_node():
	input.free()
	prompt.use_action = &"ui_cancel"
	prompt.selected_index = 1
	await add_door(AHEAD, _offering({text = "Open"}, {text = "Knock"}))
	expect_eq(_words(), ["Open", "Escape", "Knock"])
	prompt.use_action = &"no_such_action"
	await frames(2)
	expect_eq(_words(), ["Open", "Knock"])


func test_nearby_targets_in_front_are_marked_but_not_the_focus():
	configure(hand, {nearby_radius = 4.0})
	await add_crate()
	await add_crate(Vector3(0, 1.5, 2))
	var beside = await add_crate(AHEAD + Vector3.RIGHT)
	await settle()
	expect_eq(_part("Markers").points, [pawn.camera.unproject_position(beside.global_position)])
	beside.free()
	await frames(2)
	expect_eq(_part("Markers").points, [])


func test_it_follows_a_change_of_locale():
	var french = Translation.new()
	french.locale = "fr"
	var messages = {"Open": "Ouvrir", "Ouvrir": "twice", "Hold": "Maintenir", "Locked.": "Fermé."}
	for message in messages:
		french.add_message(message, messages[message])
	var locked = {text = "Force", conditions = _needing_a_key("Locked.")}
	await add_door(AHEAD, _offering({text = "Open", use_time = 1.0}, locked))
	await ask(hand.request_interaction.bind(&"Force"))
	expect_eq(_words(), ["E", "Open", "Hold", "Locked."])
	var locale = TranslationServer.get_locale()
	TranslationServer.add_translation(french)
	TranslationServer.set_locale("fr")
	await frames(2)
	expect_eq(_words(), ["E", "Ouvrir", "Maintenir", "Fermé."])
	TranslationServer.remove_translation(french)
	TranslationServer.set_locale(locale)


func test_it_is_hidden_when_told_and_in_a_pause():
	await add_door()
	prompt.visible = false
	await frames(2)
	expect_eq(_words(), [])
	prompt.visible = true
	await frames(2)
	expect_eq(_words(), ["E", "Use"])
	get_tree().paused = true
	expect_eq(_words(), [])


func test_a_target_freed_in_a_hold_leaves_nothing():
	prompt.placement = InteractionPrompt.Placement.PLACEMENT_TARGET
	prompt.refusal_time = 0.0
	var door = await add_door(AHEAD, _offering({text = "Open", use_time = 5.0}))
	await _send(_key(KEY_E), {pressed = true})
	door.free()
	await settle()
	expect_eq(_words(), [])


func test_a_wrong_parent_is_reported_once():
	for stray in [InteractionPrompt.new(), InteractionHighlight.new()]:
		pawn.add_child(stray, true)
		expect_error("InteractorNode", stray.get_path())
	await settle()
