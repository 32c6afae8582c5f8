extends UseCase
## Holding the button, in every search mode.

const REFUSED_HOLD := ["hold_started", "hold_cleared", "action_completed"]

var search: String


func variants():
	return combine({mode = ["offline", "client"], search = SEARCHES.keys()})


func before_each():
	await super()
	configure(hand, SEARCHES[search])


func test_a_full_hold_uses_the_target_once():
	var switch = await add_switch([{id = &"flip", use_time = HOLD, next_state = &"on"}])
	var uses = watch(server(switch).interactable.interacted)
	var recorders = [hand.hold_started, hand.hold_cleared, hand.use_started].map(watch)
	var story = press()
	var waited = await until(func(): return not story.reasons.is_empty())
	expect_more(waited, HOLD - TICK / 2.0, "seconds")
	expect_less(waited, HOLD + _round_trip() + 3.5 * TICK, "seconds")
	await seconds(2.0 * HOLD)
	var order = ["hold_started", "use_started", "hold_cleared", "action_completed", "use_ended"]
	expect_eq(story.lines, order)
	expect_answers(story, [ACCEPTED])
	for recorder in recorders:
		expect_eq(recorder.calls, [[switch, switch.interactable.options[0]]])
	expect_eq([uses.count, switch.interactable.state], [1, &"on"])
	expect_idle()


func test_progress_follows_the_time_held():
	var switch = await add_switch([{use_time = 0.5}])
	press()
	for step in 4:
		await seconds(0.1)
		expect_near(hand.get_hold_progress(), 0.2 * (step + 1), 0.04, "progress")
		expect_phase(InteractionSystem.PHASE_HOLDING)
		expect_eq(hand.get_focused_target(), switch)
		expect_unused(switch)


func test_letting_go_early_cancels_and_the_next_hold_starts_afresh():
	var switch = await add_switch([{use_time = HOLD}])
	var uses = watch(server(switch).interactable.interacted)
	for attempt in 2:
		var story = press()
		await seconds(HOLD - 3.0 * TICK)
		hand.release_interaction()
		await settle()
		expect_eq(story.lines, REFUSED_HOLD)
		expect_answers(story, [InteractionSystem.REJECT_CANCELLED])
		expect_idle()
	expect_eq(uses.count, 0, "uses")


func test_letting_go_as_the_hold_fills_keeps_the_use():
	var switch = await add_switch([{use_time = HOLD}])
	var uses = watch(server(switch).interactable.interacted)
	var story = press()
	await frames(2)
	await until(func(): return hand.get_use_phase() != InteractionSystem.PHASE_HOLDING)
	hand.release_interaction()
	await settle()
	expect_answers(story, [ACCEPTED])
	expect_eq(uses.count, 1, "uses")


func test_a_hold_does_not_outlive_the_reach():
	configure(hand, {trace_distance = 2.0})
	var switch = await add_switch([{use_time = 3.0}])
	var uses = watch(server(switch).interactable.interacted)
	var story = press()
	await seconds(1.0)
	pawn.position.z = AHEAD.z + 5.0
	await _expect_cut_short(story, InteractionSystem.REJECT_NOT_REACHABLE)
	await seconds(2.1)
	expect_eq([story.lines, uses.count], [REFUSED_HOLD, 0])


func test_a_wall_that_comes_between_ends_the_hold():
	await add_switch([{use_time = 1.0}])
	var story = await _hold_briefly()
	stage.place(WALL, stage.local.level, {position = Vector3(0, 1.5, -1.3)})
	await _expect_cut_short(story, InteractionSystem.REJECT_NOT_REACHABLE)


func test_turning_away_ends_the_hold():
	await add_switch([{use_time = 1.0}])
	var story = await _hold_briefly()
	pawn.aim_at(ASIDE)
	await _expect_cut_short(
		story,
		(
			InteractionSystem.REJECT_BAD_ANGLE
			if search == "cone"
			else InteractionSystem.REJECT_NOT_REACHABLE
		)
	)


func test_disabling_the_target_ends_the_hold():
	var switch = await add_switch([{use_time = 1.0}])
	var story = await _hold_briefly()
	server(switch).interactable.enabled = false
	await _expect_cut_short(story, InteractionSystem.REJECT_UNAVAILABLE)


func test_a_condition_that_fails_on_the_server_ends_the_hold():
	var switch = await add_switch([{use_time = 1.0, conditions = conditions(Unjammed.new())}])
	var story = await _hold_briefly()
	server(switch).set_meta(&"jammed", true)
	await _expect_cut_short(story, InteractionSystem.REJECT_CONDITION_FAILED)
	expect_eq(hand.get_refusal_text(), STUCK)


func test_a_state_that_withdraws_the_option_ends_the_hold():
	var options = [
		{id = &"open", use_time = 1.0, required_state = &"shut"},
		{id = &"shut", use_time = 1.0, required_state = &"open"},
	]
	var switch = await add_switch(options, {state = &"shut"})
	var story = await _hold_briefly()
	server(switch).interactable.state = &"open"
	await _expect_cut_short(story, InteractionSystem.REJECT_UNAVAILABLE)


func test_a_trembling_hand_keeps_the_hold():
	await add_switch([{use_time = 0.5}])
	var story = press()
	await during(0.5, func(time): pawn.camera.rotation.y = 0.05 * sin(6.0 * TAU * time))
	await settle()
	expect_answers(story, [ACCEPTED])


func _hold_briefly():
	var story = press()
	await seconds(0.15)
	expect_phase(InteractionSystem.PHASE_HOLDING)
	return story


func _expect_cut_short(story, reason):
	var waited = await until(func(): return not story.reasons.is_empty())
	expect_less(waited, 0.1 + _round_trip() + TICK / 2.0, "seconds until the answer")
	expect_answers(story, [reason])
	expect_eq(story.lines, REFUSED_HOLD)
	expect_idle()


func _round_trip():
	return stage.link.get_worst_round_trip()
