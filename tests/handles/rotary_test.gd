extends HandleCase
## Wheels, levers and lids.


func variants():
	return [{mode = "client"}]


func test_it_stops_at_each_limit_and_turns_back_at_once():
	var wheel = await hold_wheel({minimum_angle = -PI / 4.0, maximum_angle = PI / 2.0})
	for stroke in [[200.0, 90.0], [-30.0, 60.0], [-150.0, -45.0], [20.0, -25.0]]:
		await turn(stroke[0])
		expect_turned(wheel, stroke[1])


func test_every_peer_hears_the_value_and_its_fraction():
	var wheel = await hold_wheel({minimum_angle = -PI, maximum_angle = PI})
	var changes = copies(wheel.manipulation).map(func(copy): return watch(copy.handle_changed))
	await turn(90.0)
	for heard in changes:
		expect_near(heard.last("value"), PI / 2.0, ANGLE_TOLERANCE)
		expect_near(heard.last("fraction"), 0.75)
		heard.calls.clear()
	await settle()
	expect(changes.all(func(heard): return heard.count == 0), "silence from a still hand")


func test_a_wheel_at_its_limit_reports_exactly_one():
	var wheel = await hold_wheel({maximum_angle = 1.0})
	var changes = copies(wheel.manipulation).map(func(copy): return watch(copy.handle_changed))
	await turn(150.0)
	for heard in changes:
		expect_eq(heard.all("fraction").count(1.0), 1, "times at the limit")


func test_a_tracking_jump_does_not_turn_it():
	var wheel = await hold_wheel()
	await turn(200.0)
	for jump in [95.0, 0.0, 180.0, 0.0]:
		palm.position = on_base(RIM.rotated(WHEEL_AXIS, deg_to_rad(200.0 + jump)))
		await settle()
		expect_turned(wheel, 200.0)
	await turn(30.0)
	expect_turned(wheel, 230.0)


func test_a_step_under_a_quarter_turn_counts():
	var wheel = await hold_wheel()
	palm.position = on_base(RIM.rotated(WHEEL_AXIS, deg_to_rad(85.0)))
	await settle()
	expect_turned(wheel, 85.0)


func test_moving_along_a_spoke_or_the_axis_does_not_turn_it():
	var wheel = await hold_wheel()
	await move_hand(on_base(RIM + Vector3(0.3, 0, 0.3)), palm)
	expect_turned(wheel, 0.0)
	expect_everywhere_at(wheel, AHEAD)


func test_a_hand_that_trembles_on_the_axis_does_not_spin_it():
	var wheel = await hold_wheel({minimum_angle = -TAU})
	await move_hand(on_base(KNOB), palm)
	var tremble = func(time): palm.position = on_base(KNOB + _circle(time * 20.0) * 0.001)
	await during(0.5, tremble)
	expect_near(server(wheel).manipulation.get_handle_value(), 0.0, deg_to_rad(1.0))


func test_a_turn_that_starts_with_the_request_is_not_lost():
	palm.position = on_base(RIM)
	var wheel = await add_handle(as_wheel())
	palm.request_grab_target(wheel)
	await turn(120.0)
	expect_turned(wheel, 120.0)


func test_the_axis_is_in_the_rest_frame_and_may_have_any_length():
	var lying = {rotation = Vector3(PI / 2.0, 0, 0), size = Vector3(0.6, 0.04, 0.6)}
	palm.position = on_base(RIM)
	var wheel = await add_handle(lying.merged(as_wheel({constraint_axis = Vector3(0, -5, 0)})))
	var rest = wheel.global_transform
	await grab(wheel, palm)
	await turn(70.0)
	expect_everywhere_at(wheel, rest.rotated_local(Vector3.DOWN, deg_to_rad(70.0)))


func test_a_throw_leaves_it_where_it_is():
	var wheel = await hold_wheel()
	await turn(40.0)
	expect_answer(await throw(Vector3(0, -5, 0), Vector3(0, 0, -20), palm), ACCEPTED)
	expect_turned(wheel, 40.0)
	expect_everywhere_at(wheel, AHEAD)
	expect(server(wheel).freeze, "a frozen body")


func test_another_hand_takes_over_only_once_it_is_free():
	var wheel = await hold_wheel()
	var other = await add_near_hand(on_base(RIM * Vector3(-1, 1, 1)))
	await turn(50.0)
	expect_answer(await grab(wheel, other), InteractionSystem.REJECT_UNAVAILABLE)
	await drop(palm)
	palm = other
	expect_answer(await grab(wheel, palm), ACCEPTED)
	await turn(50.0)
	expect_turned(wheel, 100.0)


func test_a_value_set_under_the_hand_is_turned_on_from():
	var wheel = await hold_wheel()
	await turn(30.0)
	server(wheel).manipulation.set_handle_value(TAU)
	await settle()
	await turn(30.0)
	expect_turned(wheel, 390.0)


func test_a_ray_hand_turns_it_by_aiming_round_the_rim():
	var wheel = await add_handle(as_wheel())
	var spot = Vector3(0.2, 0, 0.02)
	pawn.aim_at(AHEAD + spot)
	expect_answer(await grab(wheel), ACCEPTED)
	for step in 35:
		pawn.aim_at(AHEAD + spot.rotated(WHEEL_AXIS, TURN_STEP * (step + 1)))
		await frames()
	await settle()
	expect_turned(wheel, 420.0)


func test_turn_held_turns_it():
	var wheel = await add_handle(as_wheel())
	pawn.aim_at(AHEAD + Vector3(0.2, 0, 0))
	await grab(wheel)
	for step in 35:
		hand.turn_held(WHEEL_AXIS, TURN_STEP)
		await frames()
	await settle()
	expect_turned(wheel, 420.0)


func test_it_does_not_drift_on_a_fast_platform():
	var wheel = await hold_wheel({maximum_angle = PI})
	await turn(90.0)
	var changes = copies(wheel.manipulation).map(func(copy): return watch(copy.handle_changed))
	ship_velocity = WHEEL_AXIS * 10.0
	var errors = []
	await during(5.0, func(_time): errors.append(angle_error(wheel, 90.0)))
	expect_figure("drift at 10 m/s in degrees", rad_to_deg(errors.max()), 0.5)
	for heard in changes:
		expect(heard.all("fraction").all(func(seen): return seen > 0 and seen < 1), "no limit")
	expect_held(wheel, palm)


func test_it_can_be_taken_on_a_fast_platform():
	ship_velocity = WHEEL_AXIS * -10.0
	var wheel = await hold_wheel()
	await turn(90.0)
	expect_turned(wheel, 90.0)


func test_it_stays_true_over_a_bad_connection():
	var wheel = await hold_wheel()
	if mode == "client":
		await add_client(Wire.new(0.1, 0.03, 0.1))
		stage.local.wire.loss = 0.1
	await turn(400.0)
	await seconds(0.5)
	expect_turned(wheel, 400.0)


func _circle(angle):
	return Vector3.RIGHT.rotated(WHEEL_AXIS, angle)
