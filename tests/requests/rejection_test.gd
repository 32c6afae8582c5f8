extends PlayCase
## Why a request is refused, other than for its pose or an unavailable target.


func test_a_second_action_too_soon_is_refused():
	var door = await add_door()
	var uses = watch(server(door).interactable.interacted)
	var answers = watch(hand.action_completed)
	hand.request_interaction()
	hand.request_interaction()
	await settle()
	expect_eq(answers.all("reason"), [ACCEPTED, InteractionSystem.REJECT_COOLDOWN])
	expect_eq(uses.count, 1, "uses")


func test_the_cooldown_counts_from_the_last_accepted_action():
	set_limit("min_action_interval", 1.0)
	await add_door()
	var answers = watch(hand.action_completed)
	for attempt in 3:
		hand.request_interaction()
		await seconds(0.6)
	expect_eq(answers.all("reason"), [ACCEPTED, InteractionSystem.REJECT_COOLDOWN, ACCEPTED])


func test_a_release_has_no_cooldown():
	configure(hand, {min_action_interval_override = 10.0})
	var crate = await hold_crate()
	expect_answer(await drop(), ACCEPTED)
	expect_answer(await grab(crate), InteractionSystem.REJECT_COOLDOWN)


func test_each_hand_has_its_own_cooldown():
	set_limit("min_action_interval", 10.0)
	var door = await add_door()
	var near_hand = await add_near_hand(Vector3(0.3, 1.2, -1.4))
	await use(door)
	expect_answer(await use(door, near_hand), ACCEPTED)


func test_aiming_at_nothing_is_an_invalid_target():
	var answers = watch(hand.action_completed)
	expect_answer(await ask(hand.request_grab), InteractionSystem.REJECT_INVALID_TARGET)
	expect_answer(await ask(hand.request_interaction), InteractionSystem.REJECT_INVALID_TARGET)
	expect_eq(answers.all("target"), [null, null])
	expect_empty()


func test_a_node_without_a_component_is_an_invalid_target():
	var wall = await add_wall(AHEAD)
	expect_answer(await ask(hand.request_grab), InteractionSystem.REJECT_INVALID_TARGET)
	expect_answer(await grab(wall), InteractionSystem.REJECT_INVALID_TARGET)
	expect_answer(await use(wall), InteractionSystem.REJECT_INVALID_TARGET)


func test_a_target_freed_while_the_request_travels_is_invalid():
	var crate = await add_crate()
	var answers = watch(hand.action_completed)
	hand.request_grab()
	server(crate).free()
	await settle()
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_INVALID_TARGET])
	expect_empty()


func test_a_release_with_nothing_held_is_an_invalid_target():
	expect_answer(await drop(), InteractionSystem.REJECT_INVALID_TARGET)


func test_a_hand_that_holds_something_else_is_busy():
	var held = await hold_crate()
	var other = await add_gadget(Vector3(0, 1.5, -2.5))
	expect_answer(await grab(other), InteractionSystem.REJECT_HAND_BUSY)
	expect_answer(await use(other), InteractionSystem.REJECT_HAND_BUSY)
	expect_held(held)
	expect(hand.has_requested_grip(), "the first grip to stay")
	expect_answer(await drop(), ACCEPTED)
	expect_free(held)


func test_what_another_pawn_holds_is_claimed():
	var gadget = await add_gadget()
	var rival = await add_rival()
	await grab(gadget, rival)
	expect_answer(await grab(gadget), InteractionSystem.REJECT_CLAIMED)
	expect_answer(await use(gadget), InteractionSystem.REJECT_CLAIMED)
	expect_held(gadget, rival)
	expect_empty()


func test_a_request_with_no_focus_is_about_what_is_aimed_at():
	var crate = await add_crate()
	await grab(crate, await add_rival())
	var answers = watch(hand.action_completed)
	expect_answer(await ask(hand.request_grab), InteractionSystem.REJECT_CLAIMED)
	expect_eq(answers.all("target"), [crate])


func test_a_target_too_far_away_is_not_reachable():
	var gadget = await add_gadget(Vector3(0, 1.5, -4))
	expect_answer(await grab(gadget), InteractionSystem.REJECT_NOT_REACHABLE)
	expect_answer(await use(gadget), InteractionSystem.REJECT_NOT_REACHABLE)


func test_a_target_that_is_not_aimed_at_is_not_reachable():
	expect_answer(await grab(await add_crate(ASIDE)), InteractionSystem.REJECT_NOT_REACHABLE)


func test_the_servers_reach_decides():
	var crate = await add_crate()
	server(hand).trace_distance = 1.0
	expect_answer(await grab(crate), InteractionSystem.REJECT_NOT_REACHABLE)


func test_a_request_is_judged_from_where_it_was_made():
	var crate = await add_crate(ASIDE)
	var answers = watch(hand.action_completed)
	pawn.aim_at(ASIDE)
	hand.request_grab_target(crate)
	pawn.aim_at(AHEAD)
	await settle()
	expect_eq(answers.all("reason"), [ACCEPTED])


func test_a_request_is_cancelled_when_its_hand_is_turned_off():
	var crate = await add_crate()
	var answers = watch(hand.action_completed)
	hand.request_grab()
	hand.active = false
	await settle()
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_CANCELLED])
	expect_free(crate)


func test_a_request_is_cancelled_when_its_hand_leaves_the_tree():
	var crate = await add_crate()
	var answers = watch(hand.action_completed)
	hand.request_grab()
	pawn.camera.remove_child(hand)
	await settle()
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_CANCELLED])
	expect_free(crate)
	hand.free()


func test_every_reason_has_its_own_sentence():
	var sentences = {}
	for reason in range(ACCEPTED, InteractionSystem.REJECT_CANCELLED):
		sentences[InteractionSystem.describe_rejection(reason + 1)] = true
	expect_eq(sentences.size(), InteractionSystem.REJECT_CANCELLED)
	expect("" not in sentences, "no empty sentence")
