extends "prompt_case.gd"
## What the prompt says, offline and on a client.


func variants():
	return combine({mode = ["offline", "client"]})


func test_it_names_the_key_and_the_option_while_there_is_a_focus():
	var icon = PlaceholderTexture2D.new()
	await add_door(AHEAD, _offering({text = "Open", sub_text = "Cellar", icon = icon}))
	expect_eq(_words(), ["E", "Open", "Cellar"])
	expect_eq(_part("Icon").texture, icon)
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq([_words(), prompt.get_text()], [[], ""])


func test_one_press_does_what_the_prompt_named():
	var crate = await _carry_aside()
	var unlock = {text = "Unlock", allow_while_holding = true, required_state = &"locked"}
	var door = await add_door(
		AHEAD, _offering({text = "Open"}, unlock.merged({next_state = &"shut"}))
	)
	var uses = watch(server(door).interactable.interacted)
	server(door).interactable.state = &"locked"
	await settle()
	expect_eq(_words(), ["E", "Unlock", "F", "Throw"])
	await _tap(_key(KEY_E))
	expect_held(crate)
	expect_eq(_words(), ["E", "Drop", "F", "Throw"])
	await _tap(_key(KEY_E))
	var actions = [InteractionSystem.ACTION_INTERACT, InteractionSystem.ACTION_RELEASE]
	expect_eq(answers.all("action"), actions)
	expect_eq(uses.count, 1, "uses of the door")


func test_the_ring_fills_and_a_cancelled_hold_is_no_refusal():
	await add_door(AHEAD, _offering({text = "Open", use_time = 1.0}))
	expect_eq([_words(), _part("Keys").progress], [["E", "Open", "Hold"], 0.0])
	_feed(_key(KEY_E), {pressed = true})
	await seconds(0.25)
	expect_near(_part("Keys").progress, 0.25, 0.05)
	await _send(_key(KEY_E), {pressed = false})
	expect_eq([_words(), _part("Keys").progress], [["E", "Open", "Hold"], 0.0])


func test_it_says_how_to_stop_a_use():
	var crank = _lasting("Crank", InteractionOption.INTERRUPT_ON_RELEASE)
	await add_door(
		AHEAD, _offering(crank, _lasting("Sit", InteractionOption.INTERRUPT_ON_SECOND_PRESS))
	)
	await _send(_key(KEY_E), {pressed = true})
	expect_eq(_words(), ["Crank", "E", "Release to stop"])
	await _send(_key(KEY_E), {pressed = false})
	input.select(1)
	await _tap(_key(KEY_E))
	expect_eq(_words(), ["Sit", "E", "Stop"])


func test_with_holds_skipped_it_asks_for_no_holding():
	_skip_holds()
	await add_door(AHEAD, _offering({text = "Open", use_time = 5.0}))
	expect_eq(_words(), ["E", "Open"])
	await _tap(_key(KEY_E))
	expect_eq(_words(), ["E", "Open", "E", "Cancel"])


func test_a_refusal_is_shown_for_a_while_but_not_for_a_press_at_nothing():
	prompt.refusal_time = 0.5
	await _tap(_key(KEY_E))
	expect_eq([answers.count, _words()], [1, []])
	await add_door(AHEAD, _offering({text = "Open", conditions = _needing_a_key("It is locked.")}))
	await _tap(_key(KEY_E))
	expect_eq(_words(), ["It is locked."])
	await seconds(0.5)
	expect_eq(_words(), [])


func test_only_the_controlling_machine_has_controls():
	await add_door()
	for copy in copies(prompt):
		expect_eq(copy.get_child_count(true), int(copy == prompt), "layers")
	configure(hand, {controller_peer = 99})
	await settle()
	expect_eq(_words(), [])
