extends PlayCase
## The server judges a request from where the player saw the pawn, if its own copy is near there.

## Where the server's copy of the pawn is, in the space of the player's own.
var lag := Transform3D.IDENTITY


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	# After the stage, which would show the server the pawn as it really is.
	process_priority = 1


func _process(_delta):
	if process_priority > 0:
		server(pawn).transform = pawn.transform * lag


func test_turning_onto_a_crate_and_grabbing_in_one_frame():
	var crate = await add_crate()
	pawn.rotation.y = 0.5
	await settle()
	lag = pawn.transform
	pawn.rotation.y = 0.0
	await _expect_grab_as_seen(crate)


func test_grabbing_while_strafing_past():
	var crate = await add_crate()
	lag.origin.x = -0.5
	await during(0.3, func(time): pawn.position.x = -1.5 + 5.0 * time)
	var strafe = create_tween()
	strafe.tween_property(pawn, "position:x", 2.0, (2.0 - pawn.position.x) / 5.0)
	await _expect_grab_as_seen(crate)


func test_a_pawn_over_a_metre_from_the_servers_copy_gets_no_help():
	var crate = await add_crate()
	lag.origin.x = -1.1
	await settle()
	expect_answer(await grab(crate), InteractionSystem.REJECT_NOT_REACHABLE)
	expect_free(crate)


func test_a_wall_before_the_crate_still_refuses():
	var crate = await add_crate()
	await add_wall(Vector3(0, 1, -1))
	lag.origin.x = -0.4
	await settle()
	expect_answer(await grab(crate), InteractionSystem.REJECT_NOT_REACHABLE)
	expect_free(crate)


func test_a_wall_between_the_two_copies_of_the_pawn_still_refuses():
	var crate = await add_crate()
	lag.origin.z = 0.8
	await add_wall(Vector3(0, 1, 0.4))
	var answer = await grab(crate)
	var refusals = [InteractionSystem.REJECT_NOT_REACHABLE, InteractionSystem.REJECT_INVALID_POSE]
	expect(answer in refusals, "a refusal, not the answer %d" % answer)
	expect_free(crate)


func _expect_grab_as_seen(crate):
	var seen = in_palm(crate)
	expect_answer(await ask(hand.request_grab), ACCEPTED)
	lag = Transform3D.IDENTITY
	await settle()
	expect_held(crate)
	expect_near(in_palm(crate), seen, 0.002, "the player's offset")
	expect_near(in_palm(server(crate), server(hand)), seen, 0.002, "the server's offset")
