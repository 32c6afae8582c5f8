extends SharingCase
## With [code]SHARING_HAND_OVER[/code], another pawn's grab takes the item.


func test_the_grip_passes_with_no_throw():
	var box = await hold_box(AHEAD, HAND_OVER, {"manipulation.broadcast_events": true})
	var endings = copies(box).map(func(copy): return watch(copy.manipulation.grip_ended))
	var starts = watch(server(box).manipulation.grip_started)
	var held = watch(hand.held_target_changed)
	expect_offered(box, partner, true)
	expect_answer(await grab(box, partner), ACCEPTED)
	for heard in endings:
		expect_dropped(heard, InteractionSystem.RELEASE_HANDED_OVER)
	expect_eq(starts.calls, [[server(partner), true]], "grips started")
	expect_eq(held.calls, [[null]], "the giver's changes")
	expect_eq(InteractionSystem.find_owning_pawn(server(box)), server(pawn_of(partner)))
	expect_held(box, partner)
	expect_empty()


func test_it_stays_in_place_on_every_machine_and_then_follows_only_the_taker():
	var box = await hold_box(AHEAD, HAND_OVER)
	configure(box, {gravity_scale = 1.0})
	await settle()
	var all = copies(box)
	partner.request_grab()
	var moves = await film(
		1.0, func(): return all.map(func(it): return gap(it.position, AHEAD)).max()
	)
	expect_figure("move while changing hands in mm", 1000.0 * moves.max(), 10.0)
	await glide({hand: -RISE, partner: RISE})
	await seconds(0.4)
	expect_posed(box, AHEAD + RISE, 0.01)
	expect_agreed(box)


func test_the_taker_sees_it_in_the_hand_within_two_ticks():
	var box = await add_box(AHEAD, HAND_OVER)
	await grab(box, partner)
	hand.request_grab()
	await frames(2)
	var raise = func(_time): hand.position.y += 0.3 * TICK
	var lags = await film(1.0, func(): return gap(box.position, AHEAD + hand.position), raise)
	expect_figure("the taker's lag in mm", 1000.0 * lags.max(), 30.0)
	expect_held(box)


func test_the_givers_late_throw_does_not_take_it_from_the_taker():
	var box = await hold_box(AHEAD, HAND_OVER)
	var answers = watch(hand.action_completed)
	partner.request_grab()
	await until(func(): return server(partner).get_held_target() != null)
	hand.request_release(Vector3(0, 0, -5))
	await seconds(1.2)
	expect_eq(answers.count, 1, "answers")
	expect_held(box, partner)
	expect_posed(box, AHEAD, 0.005)


func test_a_refused_taker_leaves_the_grip_alone():
	var box = await hold_box(AHEAD, HAND_OVER)
	var endings = watch(server(box).manipulation.grip_ended)
	server(partner).required_tags = ["Nothing"]
	partner.request_grab_target(stage.copy(box, stage.machine_of(partner)))
	await frames(2)
	await glide({partner: RISE})
	expect_eq(endings.count, 0, "endings")
	expect_held(box)
	expect_posed(box, AHEAD, 0.005)
