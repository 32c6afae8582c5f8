extends RoughCase
## A predicted grab that the server refuses is undone smoothly.

const RISE := Vector3(0, 0.5, 0)


func variants():
	return combine({mode = ["client"], movement = ["direct", "physics"]})


func test_the_item_eases_back_over_its_blend_time():
	var box = await add_box(AHEAD, {blend_time = 0.3})
	var changes = watch(box.manipulation.hands_changed)
	await _be_refused(box)
	var heights = await film(0.3 + 2.0 * TICK, func(): return box.position.y - AHEAD.y)
	expect_more(heights[5], 0.1, "height a third of the way")
	expect_figure("longest step back in m", -steps_of([RISE.y] + heights).min(), 0.1)
	expect_less(steps_of(heights).max(), 0.001, "step up")
	expect_posed(box, Transform3D(Basis(), AHEAD))
	expect_eq(changes.count, 0, "changes of hands")
	expect_empty()


func test_with_no_blend_time_it_snaps_back():
	var box = await add_box(AHEAD, {blend_time = 0.0})
	await _be_refused(box)
	await frames(2)
	expect_posed(box, AHEAD)


func test_an_item_goes_back_to_where_it_was_last_left():
	var box = await hold_box(AHEAD, {simulate_on_release = false})
	await glide({hand: Vector3(0.4, 0, 0)})
	await drop()
	await _be_refused(box)
	await seconds(BLEND_TIME + 2.0 * TICK)
	expect_posed(box, AHEAD + Vector3(0.4, 0, 0), 0.005)
	expect_agreed(box)


func test_a_moving_item_rejoins_its_flight():
	var box = await add_box(AHEAD + Vector3(-1, 0, 0))
	server(box).linear_velocity = Vector3(1, 0, 0)
	await until(func(): return box.position.x > -0.02)
	await _be_refused(box)
	await seconds(BLEND_TIME + 2.0 * TICK)
	expect_near(box.position.y, AHEAD.y, 0.002, "height")
	expect_near(server(box).position.x - box.position.x, 0.25, 0.15, "distance behind")


func test_a_docked_item_goes_back_to_its_seat():
	var pair = await add_docked()
	var occupants = watch(pair[0].occupant_changed)
	await _be_refused(pair[1])
	var places = await film(BLEND_TIME + 2.0 * TICK, func(): return pair[1].position)
	expect_less(longest_step([AHEAD + RISE] + places), RISE.y / 2.0, "longest step")
	expect_posed(pair[1], AHEAD)
	expect_eq(occupants.count, 0, "changes of occupant")


func test_a_drawer_slides_shut_again():
	var drawer = await add_drawer()
	await _be_refused(drawer, hand, Vector3(0.2, 0, 0))
	var places = await film(BLEND_TIME + 2.0 * TICK, func(): return drawer.position)
	expect_less(longest_step([AHEAD + Vector3(0.2, 0, 0)] + places), 0.1, "longest step")
	expect_posed(drawer, AHEAD)
	expect_near(drawer.manipulation.get_handle_value(), 0.0)


func test_a_refused_second_hand_leaves_the_item_to_the_first():
	await add_hands()
	var bar = await add_box(MIDDLE, {}, {size = BAR})
	await grab(bar, left)
	server(right).required_tags = ["Nothing"]
	right.request_grab_target(bar)
	await frames()
	right.position.y += 0.1
	await frames(3)
	expect_more(bar.rotation.z, 0.1, "predicted tilt")
	await settle()
	expect_hands(bar, [left])
	expect_posed(bar, Transform3D(Basis(), MIDDLE))


func test_an_item_thrown_before_the_refusal_comes_back():
	var box = await add_box()
	server(hand).required_tags = ["Nothing"]
	var answers = watch(hand.action_completed)
	hand.request_grab()
	await frames(3)
	hand.request_release(Vector3(0, 0, -4))
	await seconds(1.0)
	expect_eq(answers.count, 2, "answers")
	expect_posed(box, AHEAD)
	expect_empty()


func test_the_hand_may_try_again_while_the_item_eases_back():
	var box = await add_box(AHEAD, {blend_time = 0.3})
	await _be_refused(box, hand, Vector3(0, 0.05, 0))
	server(hand).required_tags = []
	await frames(3)
	expect_answer(await grab(box), ACCEPTED)
	expect_held(box)
	expect_agreed(box)


func test_the_loser_of_a_double_grab_undoes_it_within_its_round_trip_and_100_ms():
	var fast = Wire.new(0.025, 0.0)
	wire.calm()
	wire.lag = 0.1
	var box = await add_box()
	var rival = await add_rival(fast)
	var answers = [watch(rival.action_completed), watch(hand.action_completed)]
	rival.request_grab()
	hand.request_grab()
	hand.position += RISE
	var errors = await film(0.8, func(): return gap(box.position, AHEAD))
	expect_near(errors[1], RISE.y, 0.002, "the predicted move")
	var undone = TICK * (errors.rfind_custom(func(error): return error > 0.002) + 1)
	expect_figure("seconds until undone", undone, 0.2 + 0.1 + 0.001)
	expect_eq(answers.map(func(heard): return heard.all("reason")), [[ACCEPTED], [CLAIMED]])
	expect_held(box, rival)


## Grabs and moves an item that only the server's filter forbids, and returns with the answer.
func _be_refused(item, by = hand, move = RISE):
	server(by).required_tags = ["Nothing"]
	var answers = watch(by.action_completed)
	var place = item.position
	by.request_grab_target(item)
	await frames()
	by.position += move
	await frames(3)
	expect_near(item.position, place + move, 0.02, "the predicted place")
	await until(func(): return answers.count > 0)
	expect_answer(answers.last("reason"), InteractionSystem.REJECT_UNAVAILABLE)
