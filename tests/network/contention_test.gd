extends PlayCase
## Several players and one item, over slow and bad links.


func _init():
	time_limit = 120.0


func variants():
	return [{mode = "client"}]


func test_of_two_grabs_on_one_tick_the_first_to_arrive_wins():
	Stage.apply(stage.local.wire, {lag = 0.1, jitter = 0.0})
	var crate = await add_crate()
	var rival = await add_rival(Wire.new(0.025, 0.0))
	var mine = watch(hand.action_completed)
	var theirs = watch(rival.action_completed)
	hand.request_grab()
	rival.request_grab()
	expect_less(await until(func(): return not hand.has_requested_grip()), 0.2 + 0.1, "seconds")
	await settle()
	expect_eq(theirs.all("reason"), [ACCEPTED])
	expect_eq(mine.all("reason"), [InteractionSystem.REJECT_CLAIMED])
	expect_held(crate, rival)
	expect_everywhere_at(crate, AHEAD)


func test_of_two_grabs_that_arrive_together_exactly_one_wins():
	stage.local.wire.jitter = 0.0
	await add_crate()
	var hands = [hand, await add_rival(Wire.new(stage.local.wire.lag, 0.0))]
	var answers = hands.map(func(each): return watch(each.action_completed))
	for each in hands:
		each.request_grab()
	await settle()
	var reasons = answers[0].all("reason") + answers[1].all("reason")
	reasons.sort()
	expect_eq(reasons, [ACCEPTED, InteractionSystem.REJECT_CLAIMED])


func test_a_hand_over_after_a_long_hold_shows_without_a_stall():
	var crate = await hold_crate()
	var taker = await add_rival(Wire.new(0.05, 0.0))
	var seen = stage.copy(crate, await add_client(Wire.new(0.05, 0.0)))
	await during(60.0, func(time): hand.position.y = 0.05 * sin(TAU * time))
	var stale = _unreliable(stage.local.wire.up.history.slice(-20))
	hand.position.y = 0.0
	await settle()
	hand.request_release()
	await frames()
	taker.request_grab_target(stage.copy(crate, stage.machine_of(taker)))
	await until(taker.get_held_target)

	_send_again(stale)
	taker.position.y = 0.5
	var delay = 0.0
	await end_of_frame()
	while seen.position.y < AHEAD.y + 0.1:
		await frames()
		await end_of_frame()
		delay += TICK
	expect_less(delay, 0.1 + 0.08 + 2.0 * TICK, "round trip plus interpolation delay")
	await settle()
	expect_held(crate, taker)
	expect_everywhere_at(crate, AHEAD + Vector3(0, 0.5, 0))


func test_late_release_keeps_the_newer_grip():
	var crate = await hold_crate()
	var release = await _record(drop)
	await grab(crate)
	_send_again(release)
	await settle()
	expect_held(crate)


func test_a_stale_grab_does_not_take_the_item_again():
	var crate = await add_crate()
	var request = await _record(grab.bind(crate))
	await drop()
	var answers = watch(hand.action_completed)
	_send_again(request)
	await settle()
	expect_free(crate)
	expect_eq(answers.count, 0, "further answers")


func test_a_stale_use_does_not_count_twice():
	var door = await add_door()
	var uses = watch(server(door).interactable.interacted)
	_send_again(await _record(use.bind(door)))
	await settle()
	expect_eq(uses.count, 1)


func test_reordered_poses_never_move_the_item_backwards():
	var crate = await hold_crate()
	stage.local.wire.jitter = 0.15
	for frame in 120:
		var before = server(crate).position.y
		hand.position.y += 0.01
		await frames()
		expect_more(server(crate).position.y, before - 0.001, "height")
	expect_more(server(crate).position.y, 2.2, "final height")


func test_a_resting_place_arrives_even_if_every_snapshot_is_lost():
	var crate = await hold_crate()
	var watcher = await add_client()
	await settle()
	watcher.wire.loss = 1.0
	configure(crate, {gravity_scale = 1.0})
	await throw(Vector3(0, 0, -2))
	await until(func(): return server(crate).sleeping, 10.0)
	await seconds(1.0)
	expect_everywhere_at(crate, server(crate).global_transform)


func test_a_scramble_over_bad_links_ends_in_agreement():
	Stage.apply(stage.local.wire, {lag = 0.06, jitter = 0.05, loss = 0.2})
	var crate = await add_crate(AHEAD, with_profile({simulate_on_release = false}))
	var hands = [hand, await add_rival(Wire.new(0.02, 0.08, 0.1))]
	hands.append(await add_rival(Wire.new(0.1, 0.02, 0.3)))
	var answers = hands.map(func(each): return watch(each.action_completed))
	var grips = watch(server(crate).manipulation.grip_started)
	var random = RandomNumberGenerator.new()
	random.seed = 5
	var asked = [0, 0, 0]
	for turn in 150:
		var i = random.randi_range(0, 2)
		hands[i].call("request_release" if hands[i].has_requested_grip() else "request_grab")
		asked[i] += 1
		await frames(random.randi_range(0, 8))
		expect_less(server(crate).manipulation.get_hand_count(), 2, "hands")
	await seconds(2.0)
	expect_eq(answers.map(func(recorder): return recorder.count), asked, "answers")
	expect_more(grips.count, 5, "grips")
	for each in hands:
		await drop(each)
	await seconds(1.0)
	for each in hands:
		expect_empty(each)
	expect_everywhere_at(crate, server(crate).global_transform)


## Returns the packets that the player sends during [param action].
func _record(action):
	var start = stage.local.wire.up.history.size()
	await action.call()
	return stage.local.wire.up.history.slice(start)


func _unreliable(packets):
	return packets.filter(
		func(packet): return packet.mode != MultiplayerPeer.TRANSFER_MODE_RELIABLE
	)


func _send_again(packets):
	for packet in packets:
		stage.local.wire.send(stage.local.wire.up, packet)
