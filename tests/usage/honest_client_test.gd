extends UseCase
## A slow or lossy link never costs an honest player a hold.


func variants():
	return [{mode = "client"}]


func test_no_hold_is_too_short_at_200_ms_with_30_ms_of_jitter():
	Stage.apply(stage.local.wire, {lag = 0.1, jitter = 0.03})
	var times = [0.01, 0.1, HOLD, 1.0 / 3.0]
	var switch = await add_switch(times.map(func(time): return {id = str(time), use_time = time}))
	var uses = watch(server(switch).interactable.interacted)
	for search in SEARCHES.values():
		configure(hand, {position = Vector3.ZERO}.merged(search, true))
		await settle()
		for time in times:
			await _expect_full_hold_accepted(str(time))
	expect_eq(uses.count, 12, "uses")


func test_no_hold_is_too_short_when_packets_are_lost():
	await add_switch([{use_time = HOLD}])
	Stage.apply(stage.local.wire, {lag = 0.05, jitter = 0.03, loss = 0.2})
	for attempt in 6:
		await _expect_full_hold_accepted()


func test_a_start_that_is_held_up_does_not_shorten_the_hold():
	var switch = await add_switch([{use_time = HOLD}])
	var uses = watch(server(switch).interactable.interacted)
	stage.local.wire.lag = 0.3
	var story = press()
	await frames(3)
	stage.local.wire.lag = 0.01
	await until(func(): return story.reasons)
	expect_answers(story, [ACCEPTED])
	expect_eq(uses.count, 1, "uses")


func test_a_walk_arrives_over_a_slow_link():
	Stage.apply(stage.local.wire, {lag = 0.1, jitter = 0.03})
	var seat = await add_switch([{use_time = HOLD, approach_point = SPOT, ability = Task.new()}])
	add_spot(seat, Vector3(1.5, 0, 0), 1.0)
	press()
	await until_phase(InteractionSystem.PHASE_ACTING)
	expect_in_use(seat)
	expect_near(server(pawn).position, Vector3(1.5, 0, 0), 0.25)


func test_a_long_still_hold_and_use_are_not_taken_for_silence():
	configure(hand, {pose_replication_hz = 1.0})
	var switch = await add_switch([{use_time = 1.5, ability = Task.new()}])
	expect_answer(await use(switch), ACCEPTED)
	await seconds(1.5)
	expect_in_use(switch)


func _expect_full_hold_accepted(option_id := &""):
	var story = press(option_id)
	await until(func(): return hand.get_use_phase() != InteractionSystem.PHASE_HOLDING)
	hand.release_interaction()
	await until(
		func(): return story.reasons and hand.get_use_phase() == InteractionSystem.PHASE_NONE
	)
	expect_answers(story, [ACCEPTED])
	expect_eq(story.lines.count("hold_cleared"), 1, "cleared holds")
	await seconds(0.1)
