extends RoughCase
## A client shows its grab from the call on, while its getters and signals wait for the server.

const ALIGNED := {alignment = ManipulationProfile.ALIGNMENT_ALIGN}
const RISE := Vector3(0, 0.1, 0)


func test_the_item_keeps_its_place_in_a_moving_hand_before_and_after_the_answer():
	var box = await add_box()
	var grip = in_palm(box)
	hand.request_grab()
	var move = func(_time):
		pawn.position.x += RUNNING_SPEED * TICK
		pawn.camera.rotation.y += TICK
	await frames()
	var slips = await film(1.0, func(): return millimetres_between(in_palm(box), grip), move)
	expect_figure("slip in the hand in mm", slips.max(), 2.0)
	expect_held(box)


func test_a_physics_item_follows_within_a_tick():
	movement = "physics"
	var box = await add_box()
	await _grab_and_raise(box)
	expect_near(box.position, AHEAD + RISE, 0.002)
	await settle()
	expect_held(box)
	expect_posed(box, AHEAD + RISE, 0.005)


func test_an_aligned_item_is_in_the_palm_within_a_tick():
	var box = await add_box(AHEAD, ALIGNED.merged({blend_time = 0.0}))
	await _grab_and_raise(box)
	expect_near(in_palm(box), Transform3D(), 0.002)


func test_an_aligned_item_eases_in_once():
	var box = await add_box(AHEAD, ALIGNED)
	hand.request_grab()
	var distances = await film(0.8, func(): return in_palm(box).origin.length())
	expect_more(distances[0], 0.75, "distance in the first frame")
	expect_less(distances[roundi(BLEND_TIME / TICK) + 1], 0.002, "distance after the blend time")
	expect_less(steps_of(distances).max(), 0.002, "step away from the hand")
	expect_held(box)


func test_getters_and_signals_wait_for_the_server():
	var box = await add_box(AHEAD, {}, {"manipulation.broadcast_events": true})
	var news = [hand.held_target_changed, hand.action_completed]
	news = (news + [box.manipulation.hands_changed, box.manipulation.grip_started]).map(watch)
	await _grab_and_raise(box)
	expect(hand.has_requested_grip(), "a requested grip")
	expect_eq([hand.get_held_target(), box.manipulation.get_hands()], [null, []])
	expect_eq(news.map(func(heard): return heard.count), [0, 0, 0, 0], "signals so far")
	await settle()
	expect_eq(news.map(func(heard): return heard.count), [1, 1, 1, 1], "signals")


func test_a_second_hand_steers_within_a_tick():
	await add_hands()
	var bar = await hold_item(MIDDLE, {}, {size = BAR}, left)
	await _grab_and_raise(bar, right)
	var predicted = pose_of(bar)
	expect_near(bar.rotation.z, atan2(RISE.y, 2.0 * HALF_SPAN.x), 0.005, "tilt")
	var drifts = await film(0.8, func(): return gap(pose_of(bar), predicted))
	expect_less(drifts.max(), 0.002, "drift as the answer comes")
	expect_hands(bar, [left, right])
	expect_posed(bar, predicted)


func test_two_hands_may_grab_in_one_frame():
	await add_hands()
	var bar = await add_item(MIDDLE, {}, {size = BAR})
	left.request_grab_target(bar)
	await _grab_and_raise(bar, right)
	var predicted = pose_of(bar)
	expect_near(bar.rotation.z, atan2(RISE.y, 2.0 * HALF_SPAN.x), 0.005, "tilt")
	await settle()
	expect_hands(bar, [left, right])
	expect_posed(bar, predicted)


func test_a_docked_item_leaves_its_seat_within_a_tick():
	var pair = await add_docked()
	await _grab_and_raise(pair[1])
	expect_near(pair[1].position, AHEAD + RISE, 0.002)
	expect_eq(pair[0].get_occupant(), pair[1], "the occupant until the answer")
	var drifts = await film(0.8, func(): return gap(pair[1].position, AHEAD + RISE))
	expect_less(drifts.max(), 0.002, "drift as the answer comes")
	expect_eq(pair[0].get_occupant(), null, "the occupant")


func test_a_drawer_follows_the_hand_at_once_and_stops_at_its_end():
	var drawer = await add_drawer()
	hand.request_grab()
	await frames()
	var pull = func(time): hand.position = Vector3(0.6 * time, 0.05 * time, 0)
	var error = func():
		return gap(drawer.position, AHEAD + Vector3.RIGHT * minf(hand.position.x, 0.3))
	expect_figure("drawer behind the hand in m", (await film(0.8, error, pull)).max(), 0.012)
	await settle()
	expect_posed(drawer, AHEAD + Vector3(0.3, 0, 0))


func test_without_predict_grab_the_item_waits_for_the_answer():
	hand.predict_grab = false
	var box = await add_box()
	await _grab_and_raise(box)
	await seconds(0.1)
	expect_near(box.position, AHEAD)
	await settle()
	expect_held(box)
	expect_posed(box, AHEAD + RISE)


func test_a_grab_that_the_client_knows_to_be_vain_moves_nothing():
	var disabled = await add_box(AHEAD, {}, {"manipulation.grab_enabled": false})
	await _expect_unmoved(disabled)
	await _expect_unmoved(await add_box(Vector3(0, 1.5, 6)))


func test_an_item_that_another_player_holds_is_not_predicted():
	var box = await add_box()
	expect_answer(await grab(box, await add_rival(RoughWire.new())), ACCEPTED)
	await _expect_unmoved(box)


func test_a_caught_item_stops_where_it_was_seen():
	var box = await add_box(AHEAD + Vector3(-2, 0, 0))
	server(box).linear_velocity = Vector3(3, 0, 0)
	await until(func(): return box.position.x > -0.05)
	var seen = box.position
	hand.request_grab_target(box)
	await frames()
	var slips = await film(0.8, func(): return gap(box.position, seen))
	expect_figure("slip after a catch in m", slips.max(), 3.0 * TICK + 0.002)
	expect_held(box)
	expect_agreed(box)


## Returns as the frame after the next physics tick is drawn.
func _grab_and_raise(item, by = hand):
	by.request_grab_target(item)
	by.position += RISE
	await frames()
	await end_of_frame()


func _expect_unmoved(item):
	var place = item.position
	var answers = watch(hand.action_completed)
	await _grab_and_raise(item)
	expect_less((await film(0.8, func(): return gap(item.position, place))).max(), 0.002, "move")
	expect_eq(answers.all("accepted"), [false])
	hand.position -= RISE
