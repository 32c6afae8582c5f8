extends PlayCase
## A request with several faults gets the first reason in the documented order.


func test_mending_one_fault_at_a_time_walks_through_the_reasons():
	var wanted = await add_crate(AHEAD, {"manipulation.tags": ["Locked"]})
	var rival = await add_rival()
	var wall = await add_wall(Vector3(5, 1, 0))
	await grab(wanted, rival)
	pawn.aim_at(ASIDE)
	await hold_crate(ASIDE)
	configure(hand, {min_action_interval_override = 100.0, blocked_tags = ["Locked"]})
	hand.position.y = 6.0

	expect_answer(await grab(wall), InteractionSystem.REJECT_COOLDOWN)
	expect_answer(await grab(wanted), InteractionSystem.REJECT_COOLDOWN)
	configure(hand, {min_action_interval_override = -1.0})
	expect_answer(await grab(wall), InteractionSystem.REJECT_INVALID_TARGET)
	expect_answer(await grab(wanted), InteractionSystem.REJECT_INVALID_POSE)
	hand.position.y = 0.0
	expect_answer(await grab(wanted), InteractionSystem.REJECT_HAND_BUSY)
	await drop()
	expect_answer(await grab(wanted), InteractionSystem.REJECT_CLAIMED)
	await drop(rival)
	expect_answer(await grab(wanted), InteractionSystem.REJECT_NOT_REACHABLE)
	pawn.aim_at(AHEAD)
	expect_answer(await grab(wanted), InteractionSystem.REJECT_UNAVAILABLE)
	configure(hand, {blocked_tags = []})
	expect_answer(await grab(wanted), ACCEPTED)


func test_a_burst_of_requests_gets_one_answer_each():
	var gadget = await add_gadget()
	var answers = watch(hand.action_completed)
	for repeat in 10:
		hand.request_grab_target(gadget)
		hand.request_interaction()
		hand.request_release()
	expect_eq(answers.count, 0, "answers from inside the calls")
	await settle()
	for action in ["GRAB", "INTERACT", "RELEASE"]:
		var value = ClassDB.class_get_integer_constant("InteractionSystem", "ACTION_" + action)
		expect_eq(answers.all("action").count(value), 10, action)
	expect_free(gadget)
	expect_empty()


func test_the_hosts_own_requests_are_answered_within_two_ticks():
	await add_crate()
	var bot = await add_player(stage.server)
	var answers = watch(bot.action_completed)
	for request in [bot.request_grab, bot.request_interaction, bot.request_release]:
		var asked_at = Engine.get_physics_frames()
		var before = answers.count
		request.call()
		await until(func(): return answers.count > before)
		expect_less(Engine.get_physics_frames() - asked_at, 3, "ticks")
		await settle()
	expect_eq(answers.all("reason"), [ACCEPTED, ACCEPTED, ACCEPTED])
