extends PlayCase
## Players who leave or fall silent, and servers that go away.


func variants():
	return [{mode = "client"}]


func test_a_player_who_leaves_drops_the_item():
	var crate = await add_crate()
	var rival = await add_rival()
	await grab(crate, rival)
	var endings = watch(server(crate).manipulation.grip_ended)
	stage.machine_of(rival).hang_up()
	await settle()
	expect_dropped(endings, InteractionSystem.RELEASE_CANCELLED)
	expect_free(crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_the_game_may_free_the_pawn_as_its_player_leaves():
	var crate = await add_crate()
	var rival = await add_rival()
	await grab(crate, rival)
	for copy in copies(rival.owner):
		if copy != rival.owner:
			copy.multiplayer.peer_disconnected.connect(copy.queue_free.unbind(1))
	stage.machine_of(rival).hang_up()
	await settle()
	expect_free(crate)


func test_a_player_kicked_from_a_handler_leaves_no_claim():
	var crate = await add_crate()
	var kick = stage.server.api.disconnect_peer.bind(stage.local.id)
	server(crate).manipulation.grip_started.connect(kick.unbind(2))
	hand.request_grab()
	await seconds(1.0)
	expect(not InteractionSystem.is_claimed(server(crate)), "no claim")


func test_silence_for_the_pose_timeout_drops_the_item():
	var crate = await hold_crate()
	var endings = watch(server(crate).manipulation.grip_ended)
	stage.local.wire.loss = 1.0
	await until(func(): return stage.local.wire.up.in_flight.is_empty())
	expect_near(await until(func(): return endings.count > 0), 0.75, 0.07, "seconds")
	stage.local.wire.loss = 0.0
	await seconds(0.5)
	expect_dropped(endings, InteractionSystem.RELEASE_TRACKING_LOST)
	expect_empty()
	expect_answer(await grab(crate), ACCEPTED)


func test_a_shorter_silence_keeps_the_grip():
	server(hand).pose_timeout_override = 2.0
	var crate = await hold_crate()
	stage.local.wire.loss = 1.0
	await seconds(1.8)
	stage.local.wire.loss = 0.0
	await seconds(1.0)
	expect_held(crate)


func test_a_slow_pose_rate_keeps_the_grip():
	configure(hand, {pose_replication_hz = 1.0})
	var crate = await hold_crate()
	await seconds(3.0)
	expect_held(crate)


func test_the_pose_rate_sets_the_traffic():
	await hold_crate()
	for rate in [10.0, 30.0]:
		configure(hand, {pose_replication_hz = rate})
		var before = stage.local.wire.up.history.size()
		await during(2.0, func(_time): pawn.camera.rotation.y += 0.01)
		expect_near(stage.local.wire.up.history.size() - before, 2.0 * rate, 2.0, "packets")


func test_a_paused_client_keeps_its_grip_on_a_running_server():
	stage.server.level.process_mode = PROCESS_MODE_ALWAYS
	var crate = await hold_crate()
	get_tree().paused = true
	await seconds(2.0)
	expect_held(crate)


func test_a_pending_request_is_cancelled_with_the_connection():
	await add_crate()
	var answers = watch(hand.action_completed)
	hand.request_grab()
	stage.server.hang_up()
	await settle()
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_CANCELLED])
	expect(not hand.has_requested_grip(), "no requested grip")


func test_losing_the_server_makes_this_machine_the_host():
	var crate = await add_crate()
	var rival = await add_rival()
	await grab(crate, rival)
	stage.server.hang_up()
	await _expect_to_play_alone(crate)
	expect(not stage.copy(rival, stage.local).is_locally_controlled(), "the rival to stay remote")


func test_setting_the_peer_to_null_makes_this_machine_the_host():
	var crate = await add_crate()
	await grab(crate, await add_rival())
	multiplayer.multiplayer_peer = null
	await _expect_to_play_alone(crate)


func test_a_hand_that_was_holding_still_works_without_the_server():
	var crate = await hold_crate()
	stage.server.hang_up()
	await settle()
	await drop()
	await _expect_to_play_alone(crate)


func test_a_player_can_come_back_under_a_new_id():
	var crate = await hold_crate()
	stage.local.hang_up()
	await settle()
	var wire = Wire.new()
	stage.local.plug_in(stage.link.connect_client(wire), wire)
	configure(pawn, {player = stage.local.id})
	await seconds(0.5)
	expect_empty()
	expect_answer(await grab(crate), ACCEPTED)
	expect_held(crate)


func _expect_to_play_alone(crate):
	await settle()
	stage.server = stage.local
	expect(hand.is_locally_controlled(), "the hand to stay local")
	expect_eq(crate.manipulation.get_hands(), [])
	expect(not crate.freeze, "the item to be simulated here")
	expect_answer(await grab(crate), ACCEPTED)
	await throw(Vector3.UP)
	expect_near(crate.linear_velocity, Vector3.UP, 0.01)
