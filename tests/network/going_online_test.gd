extends PlayCase
## A game that starts alone, and hosts or joins without reloading its level.


func variants():
	return [{mode = "offline"}]


func test_hosting_keeps_what_has_happened():
	var door = await add_door(ASIDE + Vector3.LEFT)
	door.interactable.state = &"open"
	var crate = await hold_crate()
	pawn.aim_at(ASIDE)
	stage.host()
	var guest = await add_client()
	await settle()
	expect_held(crate)
	expect_everywhere_at(crate, ASIDE)
	expect_eq(stage.copy(door, guest).interactable.state, &"open")


func test_joining_replaces_what_has_happened_with_the_servers_world():
	var door = await add_door(ASIDE + Vector3.LEFT)
	door.interactable.state = &"open"
	var crate = await hold_crate()
	pawn.aim_at(ASIDE)
	await settle()
	await _join()
	expect_empty()
	expect_free(crate)
	expect_everywhere_at(crate, AHEAD)
	expect_eq(door.interactable.state, &"")
	expect(crate.freeze, "the client's body to be frozen")
	pawn.aim_at(AHEAD)
	expect_answer(await grab(crate), ACCEPTED)
	expect_held(crate)


func test_a_request_made_while_connecting_gets_one_answer():
	await add_crate()
	stage.join(Wire.new(0.2))
	configure(pawn, {player = stage.local.id})
	await frames(2)
	expect(await ask(hand.request_grab) != NO_ANSWER, "an answer")


func test_a_failed_connection_leaves_the_game_playable():
	var crate = await add_crate()
	multiplayer.multiplayer_peer = SimulatedPeer.new(77)
	await settle()
	stage.local.hang_up()
	await settle()
	expect_free(crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_a_host_that_stops_hosting_keeps_its_grip_and_drops_the_guests():
	stage.host()
	var theirs = await add_crate()
	await grab(theirs, await add_player(await add_client()))
	pawn.aim_at(ASIDE)
	var mine = await hold_crate(ASIDE)
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = null
	await settle()
	expect_free(theirs)
	expect_held(mine)


func _join():
	stage.join(Wire.new())
	configure(pawn, {player = stage.local.id})
	await until(stage.local.is_online)
	await settle()
