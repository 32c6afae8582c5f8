extends GripCase
## Items follow hands that are tracked on every drawn frame, also on those between ticks.


func before_each():
	await super()
	await add_hands()


func test_two_hands_steer_and_scale_an_item_with_no_lag():
	var midpoint = ManipulationProfile.PIVOT_MIDPOINT
	var bar = await hold_bar({two_hand_pivot = midpoint, allow_scaling = true})
	for frame in 60:
		var turn = Basis(Vector3.UP, frame * 0.02)
		var factor = 1.0 + frame * 0.01
		left.position = MIDDLE - turn * HALF_SPAN * factor
		right.position = MIDDLE + turn * HALF_SPAN * factor
		await end_of_frame()
		expect_near(bar.global_transform, Transform3D(turn, MIDDLE))
		expect_near(bar.manipulation.get_scale_factor(), factor, 0.002, "scale factor")
		await frames()


func test_a_physics_item_follows_a_steady_hand_at_a_steady_speed():
	var body = server(await hold_item(left.position, {movement = PHYSICS}, {}, left))
	var step = Vector3.FORWARD * get_process_delta_time()
	for frame in 90:
		left.position += step
		await frames()
		if frame > 45:
			expect_near(body.linear_velocity, Vector3.FORWARD, 0.15, "velocity")


func test_a_physics_item_keeps_up_with_a_shaken_hand():
	var start = left.position
	var body = server(await hold_item(start, {movement = PHYSICS}, {}, left))
	var gaps = []
	var measure = func(): gaps.append(gap(body.global_position, server(left).global_position))
	get_tree().physics_frame.connect(measure)
	await during(3.0, func(time): left.position.x = start.x + 0.3 * sin(TAU * 4.0 * time))
	get_tree().physics_frame.disconnect(measure)
	expect_figure("shaking, gap in mm", 1000.0 * gaps.max(), 200.0)
	expect_hands(body, [server(left)])
