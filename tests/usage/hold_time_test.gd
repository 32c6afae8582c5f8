extends UseCase
## Which presses become holds, for how long, and what a further press or a pause does.


func test_an_option_takes_the_hands_time_unless_it_has_its_own():
	configure(hand, {use_time = 0.4})
	await add_switch([{id = &"plain"}, {id = &"own", use_time = 0.2}, {id = &"no", use_time = 0.0}])
	for case in [[&"plain", 0.4], [&"own", 0.2], [&"no", 0.0]]:
		var story = press(case[0])
		var held = await until(
			func(): return hand.get_use_phase() != InteractionSystem.PHASE_HOLDING
		)
		expect_near(held, case[1], 1.5 * TICK, "seconds for %s" % case[0])
		await settle()
		expect_answers(story, [ACCEPTED])
		expect_eq("hold_started" in story.lines, case[1] > 0.0, "whether %s is held" % case[0])


func test_the_plain_use_takes_the_hands_time():
	configure(hand, {use_time = HOLD})
	await add_switch()
	var holds = watch(hand.hold_started)
	expect_answer(await ask(hand.request_interaction), ACCEPTED)
	expect_eq(ids(holds.all("option")), [&"use"])


func test_a_tap_uses_what_needs_no_hold():
	await add_switch()
	var story = press()
	hand.release_interaction()
	await settle()
	expect_eq(story.lines, ["use_started", "action_completed", "use_ended"])
	expect_answers(story, [ACCEPTED])


func test_a_tap_within_one_frame_cancels_a_hold():
	var switch = await add_switch([{use_time = HOLD, next_state = &"on"}])
	var story = press()
	hand.release_interaction()
	expect_answers(story, [])
	await seconds(2.0 * HOLD)
	expect_eq(story.lines, ["hold_started", "hold_cleared", "action_completed"])
	expect_answers(story, [InteractionSystem.REJECT_CANCELLED])
	expect_eq(switch.interactable.state, &"")


func test_what_is_not_on_offer_starts_no_hold():
	var switch = await add_switch([{use_time = 1.0, required_state = &"armed"}])
	var story = Story.new(hand)
	expect_answer(await use(switch), InteractionSystem.REJECT_UNAVAILABLE)
	expect_eq(story.lines, ["action_completed"])


func test_the_held_items_own_use_needs_no_hold():
	configure(hand, {use_time = 1.0})
	var crate = await hold_crate()
	var uses = watch(server(crate).manipulation.used)
	var story = press()
	await settle()
	expect_eq([story.lines, uses.count], [["action_completed"], 1])


func test_letting_go_or_cancelling_with_nothing_running_does_nothing():
	var switch = await add_switch()
	var story = Story.new(hand)
	hand.release_interaction()
	hand.cancel_use()
	server(hand).cancel_use()
	await settle()
	expect_eq(story.lines, [])
	expect_answer(await use(switch), ACCEPTED)


func test_a_request_during_a_hold_is_busy_and_the_hold_goes_on():
	var gadget = await add_gadget(AHEAD, {"interactable.options": make_options([{use_time = 0.5}])})
	var story = press()
	await seconds(0.1)
	hand.request_interaction()
	hand.request_grab()
	await seconds(0.4)
	await settle()
	expect_answers(
		story, [InteractionSystem.REJECT_HAND_BUSY, InteractionSystem.REJECT_HAND_BUSY, ACCEPTED]
	)
	expect_eq([story.lines.count("hold_started"), story.lines.count("hold_cleared")], [1, 1])
	expect_free(gadget)


func test_a_pause_freezes_the_hold():
	await add_switch([{use_time = 0.5}])
	var story = press()
	await seconds(0.2)
	get_tree().paused = true
	var progress = hand.get_hold_progress()
	await seconds(1.0)
	expect_near(hand.get_hold_progress(), progress, 0.001, "progress")
	get_tree().paused = false
	expect_more(await until(func(): return not story.reasons.is_empty()), 0.25, "seconds left")
	expect_answers(story, [ACCEPTED])


func test_with_skipped_holds_one_tap_runs_the_whole_hold():
	skip_holds()
	await add_switch([{use_time = HOLD}])
	var story = press()
	hand.release_interaction()
	expect_more(await until(func(): return not story.reasons.is_empty()), HOLD - TICK, "seconds")
	expect_answers(story, [ACCEPTED])


func test_with_skipped_holds_a_second_press_cancels():
	skip_holds()
	var switch = await add_switch([{use_time = HOLD, next_state = &"on"}])
	var story = press()
	await seconds(0.1)
	hand.request_interaction()
	await seconds(2.0 * HOLD)
	expect_answers(story, [InteractionSystem.REJECT_CANCELLED, InteractionSystem.REJECT_CANCELLED])
	expect_eq([story.lines.count("hold_cleared"), switch.interactable.state], [1, &""])
	expect_idle()
