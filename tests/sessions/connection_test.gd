extends SessionCase
## A client that loses its server in the middle of things, and one that comes back.


func test_a_returning_client_learns_what_it_missed():
	var crate = await add_crate()
	var door = await add_door(ASIDE + Vector3.LEFT)
	var doomed = await add_crate(FAR)
	var rival = await add_rival()
	server(door).interactable.state = &"open"
	await settle()
	stage.local.hang_up()
	await settle()
	server(door).interactable.state = &""
	server(doomed).free()
	expect_answer(await grab(crate, rival), ACCEPTED)
	rival.owner.camera.rotation.x = 0.5
	await reconnect()
	expect_eq(door.interactable.state, &"")
	expect(not is_instance_valid(doomed), "the freed crate to be gone")
	expect_held(crate, rival)
	expect_everywhere_at(crate, server(crate).transform)


func test_what_a_client_did_while_away_is_undone():
	var crate = await add_crate()
	stage.local.hang_up()
	await settle()
	expect_answer(await grab(crate), ACCEPTED)
	pawn.aim_at(ASIDE)
	await settle()
	expect_near(crate.position, ASIDE)
	await reconnect()
	expect_empty()
	expect_everywhere_at(crate, AHEAD)
	await expect_playable(crate)


func test_a_client_may_return_before_the_server_has_missed_it():
	var crate = await hold_crate()
	# The old peer is not closed, so the server hears no goodbye.
	await reconnect()
	expect_eq(stage.server.api.get_peers().size(), 2, "peers")
	expect_empty()
	await expect_playable(crate)


func test_a_player_whose_server_goes_before_it_has_said_anything_plays_on():
	var crate = await add_crate()
	stage.local.hang_up()
	await settle()
	var wire = Wire.new(0.5)
	stage.local.plug_in(stage.link.connect_client(wire), wire)
	pawn.player = stage.local.id
	await until(stage.local.is_online)
	await frames(2)
	stage.local.hang_up()
	await settle()
	expect_answer(await grab(crate), ACCEPTED)


func test_a_predicted_grab_ends_with_the_server():
	var crate = await add_crate()
	stage.local.wire.lag = 0.1
	var answers = watch(hand.action_completed)
	hand.request_grab()
	await frames(2)
	pawn.camera.rotation.x = 0.2
	await frames(2)
	expect_more(crate.position.y, AHEAD.y + 0.1, "predicted height")
	await _lose_server()
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_CANCELLED])
	expect_empty()
	expect_free(crate)
	var left_at = crate.position
	pawn.aim_at(ASIDE)
	await settle()
	expect_near(crate.position, left_at, 0.001, "the crate after the hand has moved on")
	await expect_playable(crate)


func test_an_item_thrown_as_the_server_goes_falls_to_the_floor():
	var crate = await hold_crate()
	configure(crate, {gravity_scale = 1.0})
	stage.local.wire.lag = 0.1
	hand.request_release(Vector3(0, 1, -2))
	await frames(3)
	await _lose_server()
	await seconds(1.5)
	expect_empty()
	expect_free(crate)
	expect_near(crate.position.y, 0.15, 0.03, "height")


func test_an_item_in_flight_falls_on_without_the_server():
	var crate = await add_crate(Vector3(3, 4, 0), {gravity_scale = 1.0})
	expect_more(crate.position.y, 2.0, "height")
	await _lose_server()
	await seconds(1.5)
	expect_near(crate.position.y, 0.15, 0.03, "height")


func _lose_server():
	stage.server.hang_up()
	await until(func(): return not stage.local.is_online())
	stage.server = stage.local
	await settle()
