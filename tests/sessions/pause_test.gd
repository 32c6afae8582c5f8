extends SessionCase
## A pause on some machines only. They share one tree, so the others' levels ignore its pause.


func test_a_paused_server_refuses_a_grab_and_the_item_goes_back():
	var crate = await add_crate()
	_pause_all_but([stage.local])
	await frames(2)
	hand.request_grab()
	var answers = watch(hand.action_completed)
	await frames(2)
	pawn.aim_at(ASIDE)
	await seconds(0.6)
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_UNAVAILABLE])
	expect_everywhere_at(crate, AHEAD)
	get_tree().paused = false
	await expect_playable(crate)


func test_a_paused_client_catches_up_with_what_others_did():
	var crate = await add_crate()
	var rival = await add_rival()
	_pause_all_but([stage.server, stage.machine_of(rival)])
	expect_answer(await grab(crate, rival), ACCEPTED)
	rival.owner.camera.rotation.x = 0.5
	await seconds(1.0)
	get_tree().paused = false
	await settle()
	expect_held(crate, rival)
	expect_more(crate.position.y, 2.0, "height")
	expect_everywhere_at(crate, server(crate).transform)


func test_a_client_may_join_a_paused_game():
	var crate = await hold_crate()
	pawn.aim_at(ASIDE)
	await settle()
	_pause_all_but([])
	await add_client()
	await seconds(1.0)
	get_tree().paused = false
	await settle()
	expect_held(crate)
	expect_everywhere_at(crate, ASIDE)


func test_a_flying_item_waits_out_the_servers_pause_and_flies_on():
	var crate = await hold_crate()
	await throw(Vector3(0, 0, -3))
	_pause_all_but([stage.local])
	await seconds(1.0)
	var stopped_at = server(crate).position
	expect_everywhere_at(crate, stopped_at)
	get_tree().paused = false
	for frame in 40:
		var before = crate.position.z
		await frames()
		expect_less(crate.position.z, before + 0.002, "z")
	expect_less(crate.position.z, stopped_at.z - 1.0, "z")


func _pause_all_but(running):
	for machine in running:
		machine.level.process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
