extends HandleCase
## What moves a handle that nobody holds: detents, a return spring, resets and the game.


func variants():
	return [{mode = "offline"}]


func test_it_is_smooth_in_the_hand_and_eases_to_the_nearest_detent():
	var drawer = await hold_drawer({detents = 4})
	await pull(0.14)
	expect_open(drawer, 0.14)
	var changes = watch(server(drawer).manipulation.handle_changed)
	await drop(palm)
	await seconds(0.5)
	expect_open(drawer, 0.1)
	expect_more(changes.count, 2, "steps on the way")
	expect(changes.all("value").min() > 0.1 - DISTANCE_TOLERANCE, "no overshoot")


func test_two_detents_make_a_switch_between_the_limits():
	var wheel = await hold_wheel({detents = 2, minimum_angle = -PI / 2.0, maximum_angle = 0.0})
	for stroke in [[-50.0, -90.0], [40.0, -90.0], [50.0, 0.0]]:
		await turn(stroke[0])
		await drop(palm)
		await seconds(0.5)
		expect_turned(wheel, stroke[1])
		await grab(wheel, palm)


func test_it_returns_at_its_speed_once_let_go_whatever_its_detents():
	var drawer = await hold_drawer({return_speed = 0.25, detents = 2})
	await pull(0.25)
	expect_open(drawer, 0.25)
	var manipulation = server(drawer).manipulation
	palm.request_release()
	await until(func(): return manipulation.get_hand_count() == 0)
	var duration = await until(func(): return manipulation.get_handle_value() == 0.0)
	expect_near(duration, 1.0, 3.0 * TICK, "the time to close")
	await settle()
	expect_open(drawer, 0.0)


func test_it_returns_from_below_zero_after_a_cancelled_grip():
	var wheel = await hold_wheel({return_speed = TAU, minimum_angle = -PI})
	await turn(-90.0)
	server(wheel).manipulation.cancel_all_grips()
	await seconds(0.25)
	await settle()
	expect_turned(wheel, 0.0)


func test_a_hand_catches_it_on_its_way_back():
	var drawer = await hold_drawer({return_speed = 0.1})
	await pull(0.25)
	await drop(palm)
	expect_answer(await grab(drawer, palm), ACCEPTED)
	var caught_at = server(drawer).manipulation.get_handle_value()
	expect_near(caught_at, 0.22, 0.025)
	await seconds(0.3)
	expect_open(drawer, caught_at)


func test_a_pause_stops_its_return():
	var drawer = await add_handle(as_drawer({return_speed = 0.3}))
	server(drawer).manipulation.set_handle_value(0.3)
	get_tree().paused = true
	await seconds(0.5)
	expect_near(server(drawer).manipulation.get_handle_value(), 0.3)


func test_a_handle_that_has_come_to_rest_sends_nothing():
	var drawer = await add_handle(as_drawer({detents = 3}))
	var late = await join_late()
	for copy in copies(pawn):
		copy.free()
	server(drawer).manipulation.set_handle_value(0.12)
	await seconds(1.5)
	var sent = late.wire.down.bytes
	await seconds(0.5)
	expect_eq(late.wire.down.bytes, sent, "bytes")
	expect_open(drawer, 0.15)


func test_the_game_sets_its_value_within_the_limits():
	var wheel = await add_handle(as_wheel())
	var changes = watch(wheel.manipulation.handle_changed)
	for case in [[400.0, 400.0], [9000.0, 720.0], [-10.0, 0.0]]:
		server(wheel).manipulation.set_handle_value(deg_to_rad(case[0]))
		expect_near(server(wheel).manipulation.get_handle_value(), deg_to_rad(case[1]))
		await settle()
		expect_turned(wheel, case[1])
		expect_near(changes.last("fraction"), case[1] / 720.0)


func test_a_value_set_as_it_enters_the_tree_is_kept():
	var drawer = stage.place(CRATE, base, as_drawer())
	server(drawer).manipulation.set_handle_value(0.2)
	await settle()
	await join_late()
	expect_open(drawer, 0.2)


func test_a_reset_takes_it_out_of_the_hand_and_back_to_zero():
	var wheel = await hold_wheel()
	await turn(400.0)
	var changes = watch(wheel.manipulation.handle_changed)
	server(wheel).manipulation.reset_manipulation()
	await seconds(0.5)
	expect_empty(palm)
	expect_turned(wheel, 0.0)
	expect_everywhere_at(wheel, AHEAD)
	expect_eq(changes.calls.back(), [0.0, 0.0])


func test_a_reset_closes_it_where_its_parent_now_is():
	var drawer = await hold_drawer()
	await pull(0.2)
	configure(base, {position = ASIDE, rotation = TILT})
	server(drawer).manipulation.reset_manipulation()
	await settle()
	expect_open(drawer, 0.0)


func test_its_rest_pose_moves_with_it_when_the_game_moves_it():
	var drawer = await hold_drawer()
	await pull(0.1)
	await drop(palm)
	var shift = Vector3(0.5, 0.2, 0)
	server(drawer).position += shift
	await settle()
	expect_open(drawer, 0.1, shift)
	server(drawer).manipulation.set_handle_value(0.25)
	await join_late()
	expect_open(drawer, 0.25, shift)


func test_limits_that_meet_hold_it_still():
	var drawer = await add_handle(as_drawer({maximum_distance = 0.0, detents = 1}))
	var changes = watch(drawer.manipulation.handle_changed)
	server(drawer).manipulation.set_handle_value(0.1)
	await settle()
	expect_open(drawer, 0.0)
	expect(changes.all("fraction").all(is_finite), "finite fractions")
