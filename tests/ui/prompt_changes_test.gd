extends "prompt_case.gd"
## The prompt is worded only after a change. Each test makes one while nothing else happens.

const ACTION := &"prompt_test"


## Counts how often the prompt asks what is on offer.
class CountingInput:
	extends InteractionDesktopInput

	var count := 0

	func get_entries() -> Array[Entry]:
		count += 1
		return super()


func before_each():
	await super()
	InputMap.add_action(ACTION)


func after_each():
	super()
	InputMap.erase_action(ACTION)


func test_it_is_seldom_worded_while_nothing_changes():
	input.free()
	input = stage.place(func(): return CountingInput.new(), hand)
	await frames(2)
	input.count = 0
	await seconds(1.0)
	expect_eq(input.count, 0, "listings with no focus")
	await add_gadget()
	input.count = 0
	await seconds(1.0)
	expect_less(input.count, 7, "listings with a focus")
	await _tap(_key(KEY_E))
	input.count = 0
	await seconds(1.0)
	expect_less(input.count, 7, "listings with an item")


func test_it_follows_the_text_of_an_option_on_offer_and_in_use():
	var sit = _lasting("Sit", InteractionOption.INTERRUPT_ON_SECOND_PRESS)
	var door = await add_door(AHEAD, _offering(sit))
	var option = door.interactable.options[0]
	option.text = "Rest"
	await settle()
	expect_eq(_words(), ["E", "Rest"])
	await _tap(_key(KEY_E))
	option.text = "Resting"
	await _expect_words(["Resting", "E", "Stop"])
	option.sub_text = "3 s"
	await _expect_words(["Resting", "3 s", "E", "Stop"])


func test_taking_comes_and_goes_while_the_focus_stays():
	var gadget = await add_gadget()
	gadget.manipulation.grab_enabled = false
	await frames()
	await _expect_words(["E", "Use"])
	gadget.manipulation.grab_enabled = true
	await frames()
	await _expect_words(["E", "Take", "Use", "Choose"])


func test_it_follows_the_hands_use_time_and_the_skipping_of_holds():
	await add_door()
	hand.use_time = 1.0
	await _expect_words(["E", "Use", "Hold"])
	_skip_holds()
	await _expect_words(["E", "Use"])


func test_it_follows_what_the_held_item_allows():
	var crate = await hold_crate(AHEAD, with_profile({}))
	crate.manipulation.profile.allow_throw = false
	await _expect_text("[E] Drop")
	crate.manipulation.used.connect(func(..._arguments): pass)
	await _expect_text("[E] Drop\n[Left click] Use")
	crate.set_meta(&"interaction_use_text", "Light")
	await _expect_text("[E] Drop\n[Left click] Light")
	input.hold_to_carry = true
	await _expect_text("[E] Release to drop\n[Left click] Light")


func test_it_follows_a_binding_that_is_edited_in_place_or_erased():
	var key = _key(KEY_Q)
	InputMap.action_add_event(ACTION, key)
	await add_door()
	input.use_action = ACTION
	await _expect_text("[Q] Use")
	key.keycode = KEY_R
	await _expect_text("[R] Use")
	InputMap.action_erase_events(ACTION)
	await _expect_text("Use")


func test_it_follows_a_rebinding_that_takes_a_key_from_another_action():
	input.use_held_action = ACTION
	await hold_crate()
	InputMap.action_add_event(ACTION, InputMap.action_get_events(input.use_action)[0])
	await _expect_text("[F] Throw")


func test_it_follows_an_input_node_that_goes_and_comes():
	prompt.use_action = &"ui_cancel"
	await add_door(AHEAD, _offering({text = "Open"}, {text = "Knock"}))
	hand.remove_child(input)
	await _expect_words(["Escape", "Open", "Knock"])
	prompt.selected_index = 1
	await _expect_words(["Open", "Escape", "Knock"])
	hand.add_child(input)
	await _expect_words(["E", "Open", "Knock", "Choose"])


func test_a_button_does_not_look_like_the_key_of_the_same_name():
	InputMap.action_add_event(ACTION, _key(KEY_X))
	InputMap.action_add_event(ACTION, _pad_button(JOY_BUTTON_X))
	input.use_action = ACTION
	await add_door()
	expect_eq(_label("X").theme_type_variation, &"InteractionKey")
	await _tap(_pad_button(JOY_BUTTON_B))
	expect_eq(_label("X").theme_type_variation, &"InteractionButton")


func test_it_follows_its_own_place_layer_and_theme():
	await add_door()
	prompt.screen_position = Vector2(0.25, 0.5)
	await frames(2)
	expect_near(_part("Stack").get_global_rect().get_center().x, 288, 1.0)
	prompt.layer = 3
	await frames(2)
	expect_eq(_part("Card").get_parent().layer, 3)
	prompt.theme = Theme.new()
	await frames(4)
	prompt.theme.set_constant(&"size", &"InteractionKey", 90)
	await frames(3)
	expect_more(_part("Keys").size.y, 89, "height")


func test_it_hides_while_another_players_camera_is_current():
	await add_door()
	var other = PAWN.instantiate()
	other.position.x = 5
	other.hand.add_child(InteractionPrompt.new())
	stage.local.level.add_child(other, true)
	await settle()
	other.camera.make_current()
	await _expect_words([])
	pawn.camera.make_current()
	await _expect_words(["E", "Use"])


func test_a_refusal_runs_out_while_the_prompt_is_hidden():
	prompt.refusal_time = 0.3
	await add_crate(AHEAD, {"manipulation.grab_enabled": false})
	await _tap(_key(KEY_E))
	prompt.visible = false
	await _expect_words([])
	prompt.visible = true
	await _expect_words(["You cannot do that."])
	prompt.visible = false
	await seconds(0.3)
	prompt.visible = true
	await _expect_words([])


func test_it_is_laid_out_again_for_a_smaller_window():
	await add_door(AHEAD, _offering({text = "Open the very old and remarkably heavy door"}))
	get_window().size = Vector2i(320, 240)
	await frames(2)
	expect(get_viewport().get_visible_rect().encloses(_part("Stack").get_global_rect()), "a fit")


func test_it_comes_back_after_a_pause_and_after_leaving_the_tree():
	await add_door()
	get_tree().paused = true
	get_tree().paused = false
	await _expect_words(["E", "Use"])
	hand.remove_child(prompt)
	hand.add_child(prompt)
	await _expect_words(["E", "Use"])


func test_markers_come_move_and_go_with_no_focus():
	await frames(2)
	hand.nearby_radius = 4.0
	var crate = await add_crate(AHEAD + Vector3.RIGHT)
	await settle()
	crate.position.x += 0.2
	await frames(2)
	expect_eq(_part("Markers").points, [pawn.camera.unproject_position(crate.global_position)])
	hand.nearby_radius = 0.0
	await settle()
	expect_eq(_part("Markers").points, [])


func _expect_words(words):
	await frames(2)
	expect_eq(_words(), words)


func _expect_text(text):
	await frames(2)
	expect_eq(prompt.get_text(), text)
