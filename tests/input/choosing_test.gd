extends "input_case.gd"
## Choosing among several entries with the wheel and the D-pad.

const A := {text = "A"}
const B := {text = "B"}
const C := {text = "C"}


func variants():
	return [{mode = "offline"}]


func test_taking_is_listed_before_the_options():
	var gadget = await add_gadget(AHEAD, _offering(A, B))
	var entries = input.get_entries()
	expect_eq(entries.map(func(entry): return entry.target), [gadget, gadget, gadget])
	expect_eq(entries[0].action, InteractionSystem.ACTION_GRAB)
	expect_eq([entries[1].option.id, entries[2].option.id], ["A", "B"])
	expect_eq(input.get_selected_index(), 0)


func test_the_chosen_option_is_used_and_stays_chosen():
	var brief = {text = "B", ability = InteractionWaitAbility.new()}
	brief.ability.duration = 0.05
	var gadget = await add_gadget(AHEAD, _offering(A, brief))
	var uses = watch(gadget.interactable.interacted)
	_notch(MOUSE_BUTTON_WHEEL_DOWN, 2)
	await _tap(_key(KEY_E))
	await settle()
	expect_eq(uses.all("option").map(func(option): return option.id), ["B"])
	expect_eq(input.get_selected_index(), 2)
	expect_free(gadget)


func test_the_wheel_stops_at_the_ends_and_the_d_pad_goes_round():
	await add_door(AHEAD, _offering(A, B, C))
	_notch(MOUSE_BUTTON_WHEEL_DOWN, 5)
	expect_eq(input.get_selected_index(), 2)
	await _tap(_pad_button(JOY_BUTTON_DPAD_DOWN))
	expect_eq(input.get_selected_index(), 0)
	await _tap(_pad_button(JOY_BUTTON_DPAD_UP))
	_notch(MOUSE_BUTTON_WHEEL_UP, 1)
	expect_eq(input.get_selected_index(), 1)


func test_a_touchpad_needs_a_whole_notch():
	await add_door(AHEAD, _offering(A, B, C))
	_notch(MOUSE_BUTTON_WHEEL_DOWN, 7, 0.25)
	expect_eq(input.get_selected_index(), 1)


func test_looking_away_forgets_the_choice():
	await add_door(AHEAD, _offering(A, B))
	input.select(1)
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq(input.get_selected_index(), -1)
	pawn.aim_at(AHEAD)
	await settle()
	expect_eq(input.get_selected_index(), 0)


func test_the_choice_follows_its_option_until_that_is_withdrawn():
	var settings = _offering(
		A.merged({required_state = &"a"}), B, C.merged({required_state = &"c"})
	)
	var door = await add_door(AHEAD, settings.merged({"interactable.state": &"c"}))
	input.select(1)
	for state in [&"a", &"c"]:
		door.interactable.state = state
		await settle()
		expect_eq(input.get_selected_index(), 0, "selection in state " + state)
	input.select(0)
	door.interactable.state = &"a"
	await settle()
	expect_eq(input.get_selected_index(), 1)


func test_one_option_leaves_the_wheel_to_the_game():
	var game = _listen()
	await add_door()
	await add_gadget(ASIDE)
	for point in [AHEAD, ASIDE]:
		pawn.aim_at(point)
		await settle()
		_notch(MOUSE_BUTTON_WHEEL_DOWN, 1)
		expect_eq(game.heard.size(), 1, "notches that the game has heard")


func test_choosing_at_a_lock_does_not_move_the_item():
	var key = await _carry_aside()
	var with_item = {allow_while_holding = true}
	await add_door(AHEAD, _offering(A.merged(with_item), B, C.merged(with_item)))
	var before = key.global_position
	await _hold_down(_pad_button(JOY_BUTTON_DPAD_DOWN), 0.1)
	expect_eq(input.get_entries()[input.get_selected_index()].option.id, "C")
	expect_near(key.global_position, before)


func test_selecting_what_is_not_there_is_an_error():
	await add_door(AHEAD, _offering(A, B))
	input.select(1)
	input.select(2)
	expect_error("select()")
	expect_eq(input.get_selected_index(), 1)


func _notch(button, times, factor = 1.0):
	for time in times:
		_feed(_mouse_button(button), {pressed = true, factor = factor})
		_feed(_mouse_button(button), {pressed = false, factor = factor})
