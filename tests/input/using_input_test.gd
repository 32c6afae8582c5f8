extends "input_case.gd"
## Holds, running uses and keys in locks, worked with the use key.

const CANCELLED := InteractionSystem.REJECT_CANCELLED
const UNLOCK := {text = "Unlock", allow_while_holding = true}


func test_a_hold_completes_only_while_the_key_is_down():
	var door = await add_door(AHEAD, _offering({text = "Open", use_time = 0.2}))
	var uses = watch(server(door).interactable.interacted)
	await _tap(_key(KEY_E))
	await _hold_down(_key(KEY_E), 0.3)
	expect_eq(answers.all("reason"), [CANCELLED, ACCEPTED])
	expect_eq(uses.count, 1, "uses")


func test_losing_the_window_gives_up_a_hold():
	await _start_hold()
	input.notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	await settle()
	expect_eq(answers.all("reason"), [CANCELLED])


func test_leaving_the_tree_gives_up_a_hold():
	await _start_hold()
	input.free()
	await settle()
	expect_eq(answers.all("reason"), [CANCELLED])


func test_a_key_that_comes_up_in_a_pause_gives_up_the_hold():
	await _start_hold()
	get_tree().paused = true
	_feed(_key(KEY_E), {pressed = false})
	await frames()
	get_tree().paused = false
	await settle()
	expect_eq(answers.all("reason"), [CANCELLED])


func test_tapping_another_binding_leaves_a_hold_alone():
	await _start_hold()
	await _tap(_pad_button(JOY_BUTTON_X))
	expect_eq(hand.get_use_phase(), InteractionSystem.PHASE_HOLDING)


func test_a_crank_runs_until_the_key_comes_up():
	await add_door(AHEAD, _offering(_lasting("Turn", InteractionOption.INTERRUPT_ON_RELEASE)))
	await _send(_key(KEY_E), {pressed = true})
	expect_eq(hand.get_use_phase(), InteractionSystem.PHASE_ACTING)
	await _send(_key(KEY_E), {pressed = false})
	expect_eq(hand.get_use_phase(), InteractionSystem.PHASE_NONE)


func test_a_second_press_leaves_a_seat_and_takes_nothing():
	await add_door(AHEAD, _offering(_lasting("Sit", InteractionOption.INTERRUPT_ON_SECOND_PRESS)))
	var crate = await add_crate(ASIDE)
	await _tap(_key(KEY_E))
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq(hand.get_use_phase(), InteractionSystem.PHASE_ACTING)
	await _tap(_key(KEY_E))
	expect_eq(hand.get_use_phase(), InteractionSystem.PHASE_NONE)
	expect_free(crate)


func test_with_holds_skipped_one_tap_runs_a_hold():
	_skip_holds()
	await add_door(AHEAD, _offering({text = "Open", use_time = 0.1}))
	await _tap(_key(KEY_E))
	await seconds(0.1)
	expect_eq(answers.all("reason"), [ACCEPTED])


func test_a_press_at_a_door_whose_condition_fails_says_so():
	await add_door(AHEAD, _offering({text = "Open", conditions = _needing_a_key("It is locked.")}))
	await _tap(_key(KEY_E))
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_CONDITION_FAILED])


func test_the_use_key_puts_a_key_in_a_lock_and_keeps_it():
	var key = await _carry_aside()
	var door = await add_door(AHEAD, _offering({text = "Knock"}, UNLOCK))
	var uses = watch(server(door).interactable.interacted)
	await _tap(_key(KEY_E))
	expect_eq(uses.all("option").map(func(option): return option.id), ["Unlock"])
	expect_eq(answers.count, 1, "answers")
	expect_held(key)


func test_turning_from_a_lock_as_the_key_goes_down_does_not_use_the_item():
	var uses = watch(server(await _carry_aside()).manipulation.used)
	await add_door(AHEAD, _offering(UNLOCK))
	pawn.aim_at(ASIDE)
	await _tap(_key(KEY_E))
	expect_eq(uses.count, 0, "uses of the item")


func test_the_mouse_button_uses_the_item_even_at_a_lock():
	var item_uses = watch(server(await _carry_aside()).manipulation.used)
	var door_uses = watch(server(await add_door(AHEAD, _offering(UNLOCK))).interactable.interacted)
	await _tap(_mouse_button(MOUSE_BUTTON_LEFT))
	expect_eq([item_uses.count, door_uses.count], [1, 0])


func test_the_use_key_drops_an_item_whose_use_has_no_answer_yet():
	var crate = await hold_crate()
	_feed(_mouse_button(MOUSE_BUTTON_LEFT), {pressed = true})
	_feed(_mouse_button(MOUSE_BUTTON_LEFT), {pressed = false})
	await _tap(_key(KEY_E))
	expect_free(crate)


func _start_hold():
	await add_door(AHEAD, _offering({text = "Open", use_time = 5.0}))
	await _send(_key(KEY_E), {pressed = true})
	expect_eq(hand.get_use_phase(), InteractionSystem.PHASE_HOLDING)
