extends RoughCase
## A client's throw leaves the hand at once, and joins the server's with no pause or step back.

const SPEED := 6.0
const FORWARD := Vector3(0, 0, -SPEED)
const HIGH := Vector3(0, 20, 0)
const HEAVY := {gravity_scale = 1.0}


func variants():
	return combine({mode = ["client"], movement = ["direct", "physics"]})


func test_repeated_throws_neither_pause_nor_step_back():
	var box = await add_box()
	var steps = []
	for attempt in 4:
		hand.request_grab_target(box)
		await until(hand.get_held_target)
		steps += await _throw_and_film(box, FORWARD, 1.2)
		server(box).manipulation.reset_manipulation()
		await until(func(): return gap(box.position, AHEAD) < 0.002)
	_expect_steady(steps, SPEED)


func test_a_throw_on_the_run_does_not_step_back():
	await use_synchronized_pawn()
	var box = await hold_box()
	var run = func(_time): pawn.position.z -= RUNNING_SPEED * TICK
	await during(1.0, run)
	var velocity = FORWARD + Vector3.FORWARD * RUNNING_SPEED
	_expect_steady(await _throw_and_film(box, velocity, 1.2, run), velocity.length())


func test_a_throw_before_the_grab_is_answered_flies_on():
	var box = await add_box()
	hand.request_grab()
	await frames(3)
	_expect_steady(await _throw_and_film(box, FORWARD, 1.2), SPEED)
	expect_free(box)


func test_it_flies_the_servers_arc():
	configure(pawn, {position = HIGH})
	var box = await hold_box(AHEAD + HIGH)
	configure(box, {gravity_scale = 0.5})
	hand.request_release(FORWARD + Vector3(0, 3, 0))
	var places = await film(1.5, func(): return box.position - AHEAD - HIGH)
	var errors = places.map(
		func(place):
			var time = -place.z / SPEED
			return absf(place.y - (3.0 * time - 0.25 * 9.8 * time * time))
	)
	expect_figure("distance from the arc in m", errors.max(), 0.1)
	expect_less(places.back().z, -SPEED, "distance flown")


func test_it_spins_at_once():
	var box = await hold_box()
	hand.request_release(Vector3.ZERO, Vector3(0, 0, 2))
	var angles = await film(1.2, func(): return box.rotation.z)
	expect_near(angles[6], 0.2, 2.0 * TICK + 0.001, "angle after 0.1 s")
	expect_more(steps_of(angles).min(), 0.0, "smallest turn")


func test_a_dropped_item_falls_at_once_and_never_through_the_floor():
	var box = await hold_box()
	configure(box, HEAVY)
	hand.request_release()
	var heights = await film(2.0, func(): return box.position.y)
	expect_less(heights[8], AHEAD.y - 0.06, "height before the answer")
	expect_figure("rise while falling in m", steps_of(heights.slice(0, 30)).max(), 0.002)
	expect_more(heights.min(), 0.0, "lowest height")
	await until(func(): return server(box).sleeping)
	await settle()
	expect_agreed(box)


func test_it_waits_at_a_wall_and_does_not_pass_it():
	var box = await hold_box(AHEAD, {}, {continuous_cd = true})
	await add_wall(AHEAD + Vector3(0, 0, -0.6), {size = Vector3(4, 3, 0.2)})
	hand.request_release(FORWARD)
	var depths = await film(1.0, func(): return AHEAD.z - 0.5 - box.position.z)
	expect_more(depths[6], -0.2, "nearness to the wall before the answer")
	expect_figure("depth of the centre in the wall in m", depths.max(), 0.0)


func test_an_item_that_stays_put_is_left_where_it_is_let_go():
	var box = await hold_box(AHEAD, {simulate_on_release = false})
	configure(box, HEAVY)
	await _expect_left_behind(box)


func test_an_item_that_cannot_be_thrown_is_left_where_it_is_let_go():
	await _expect_left_behind(await hold_box(AHEAD, {allow_throw = false}))


func test_the_throw_limit_is_predicted_too():
	set_limit("max_throw_speed", 2.0)
	_expect_steady(await _throw_and_film(await hold_box(), FORWARD, 1.2), 2.0)


func test_a_throw_that_the_server_forbids_eases_back():
	var box = await hold_box()
	server(hand).max_throw_speed_override = 0.0
	hand.request_release(FORWARD)
	var places = await film(1.5, func(): return box.position)
	var farthest = places.map(func(place): return gap(place, AHEAD)).max()
	expect_more(farthest, 0.5, "the predicted flight")
	expect_figure("longest step, as a share of the way back", longest_step(places) / farthest, 0.5)
	expect_agreed(box)


func test_an_item_let_go_at_a_dock_ends_in_its_seat():
	var pair = await add_docked()
	await grab(pair[1])
	configure(pair[1], HEAVY)
	await glide({hand: Vector3(0.05, 0, 0)})
	hand.request_release()
	var errors = await film(1.0, func(): return gap(pair[1].position, AHEAD))
	expect_figure("farthest from the seat in m", errors.max(), 0.12)
	expect_eq(pair[0].get_occupant(), pair[1], "occupant")
	expect_posed(pair[1], AHEAD)


func test_one_of_two_hands_letting_go_throws_nothing():
	await add_hands()
	var bar = await add_box(MIDDLE, {}, {size = BAR})
	await grab(bar, left)
	await grab(bar, right)
	left.request_release(FORWARD)
	await frames()
	left.position.y += 0.3
	var moves = await film(0.8, func(): return gap(pose_of(bar), Transform3D(Basis(), MIDDLE)))
	expect_figure("move of the bar in m", moves.max(), 0.005)
	expect_hands(bar, [right])


func test_a_juggled_item_can_be_caught_before_the_throw_is_answered():
	var box = await hold_box()
	var answers = watch(hand.action_completed)
	hand.request_release(Vector3(0, 0, -1))
	await frames(6)
	var seen = box.position
	hand.request_grab_target(box)
	var slips = await film(1.0, func(): return gap(box.position, seen))
	expect_eq(answers.all("reason"), [ACCEPTED, ACCEPTED])
	expect_figure("slip after the catch in m", slips.max(), 0.05)
	expect_held(box)
	expect_agreed(box)


func test_without_predict_grab_the_item_waits_for_the_answer():
	hand.predict_grab = false
	var box = await hold_box()
	hand.request_release(FORWARD)
	await seconds(0.12)
	expect_near(box.position, AHEAD, 0.002)
	await settle()
	expect_less(box.position.z, AHEAD.z - 1.0, "z")


## Returns how far the item moves along the throw in each frame after the next physics tick.
func _throw_and_film(item, velocity, duration, step = func(_time): pass):
	hand.request_release(velocity)
	var along = func(): return item.position.dot(velocity.normalized())
	return steps_of(await film(duration, along, step))


func _expect_steady(steps, speed):
	expect_figure_over("slowest frame, as a share of the speed", steps.min() / TICK / speed, 0.25)
	expect_figure("fastest frame, as a share of the speed", steps.max() / TICK / speed, 2.0)


func _expect_left_behind(item):
	var place = item.position
	hand.request_release(FORWARD)
	await frames()
	hand.position.x += 0.5
	expect_less((await film(0.8, func(): return gap(item.position, place))).max(), 0.01, "move")
	expect_agreed(item)
