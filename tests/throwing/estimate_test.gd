extends ThrowCase
## What request_throw() makes of the hand's recent motion.

var movement: String


func variants():
	return [{mode = "offline", movement = "physics"}, {mode = "client", movement = "direct"}]


func test_a_hand_that_is_still_gaining_speed_loses_little_at_any_rate():
	await _add_ball()
	var speeds = []
	for ticks in [72, 90, 120]:
		Engine.physics_ticks_per_second = ticks
		speeds.append((await pitch(punch, 0.2)).length())
	expect_figure("punch, speed lost, %", 100.0 * (1.0 - speeds.min() / 8.0), 15.0)
	expect_figure("punch, spread of rates, %", 100.0 * (speeds.max() / speeds.min() - 1.0), 5.0)
	expect_less(speeds.max(), 8.4, "speed")


func test_a_wrist_flick_throws_along_the_tangent():
	var spin = Vector3(0, 10, 0)
	var flick = func(time): return Transform3D(Basis(Vector3.UP, 10.0 * time - 2.0), SHOULDER)
	await _add_ball({}, {size = Vector3(0.05, 0.05, 1.0)})
	await take_ball(flick.call(0.0), Vector3(0, 0, -0.5))
	await swing(flick, 0.3)
	var linear = await let_fly()
	expect_near(linear, spin.cross(right.basis.z * -0.5), 0.5, "linear velocity")
	expect_near(endings.last("angular"), spin, 1.0, "angular velocity")


func test_the_body_flies_off_with_the_reported_velocity():
	await _add_ball()
	var velocity = await pitch(arc, ARC_TIME / 2.0)
	await settle()
	expect_near(velocity, PEAK_VELOCITY, 0.3, "reported velocity")
	expect_near(server(ball).linear_velocity, velocity, 0.01, "the body's velocity")


func test_a_running_player_adds_their_own_speed():
	await _add_ball()
	var running = func(time):
		pawn.position.x = 4.0 * time
		return arc(time - 0.3)
	expect_near(await pitch(running, 0.5), PEAK_VELOCITY + Vector3(4, 0, 0), 0.3)


func test_a_gentle_toss_is_not_taken_for_a_stop():
	await _add_ball()
	var toss = func(time): return Transform3D(Basis(), SHOULDER + Vector3.UP * 0.6 * time)
	expect_near(await pitch(toss, 0.4), Vector3(0, 0.6, 0), 0.05)


func test_a_hand_that_stopped_dead_puts_the_item_down():
	await _add_ball()
	var halt = func(time): return punch(minf(time, 0.1))
	expect_figure("put down, m/s", (await pitch(halt, 0.3)).length(), 0.1)


func test_the_wind_up_is_not_mistaken_for_the_throw():
	await _add_ball()
	var back_and_forth = func(time): return arc(absf(time - ARC_TIME))
	expect_near(await pitch(back_and_forth, 1.5 * ARC_TIME), PEAK_VELOCITY, 0.3)


func test_an_item_snatched_in_mid_swing_is_thrown_at_the_hands_speed():
	await _add_ball()
	var sweep = func(time): return Transform3D(Basis(), SHOULDER + Vector3.FORWARD * (time - 0.3))
	await swing(sweep, 0.3)
	right.request_grab_target(ball)
	await swing(func(time): return sweep.call(0.3 + TICK + time), 3.0 * TICK)
	expect_near(await let_fly(), Vector3.FORWARD, 0.1)


func test_tracking_that_comes_back_elsewhere_is_no_swing():
	await _add_ball()
	await take_ball(punch(0.0))
	right.set_tracking_valid(false)
	await seconds(0.05)
	right.position.y += 0.3
	right.set_tracking_valid(true)
	await frames(2)
	expect_less((await let_fly()).length(), 0.2, "speed")


func test_a_profile_can_forbid_it():
	await _add_ball({allow_throw = false})
	expect_eq(await pitch(punch, 0.2), Vector3.ZERO)
	expect_near(server(ball).linear_velocity, Vector3.ZERO)


func test_the_speed_limit_applies():
	set_limit("max_throw_speed", 2.0)
	await _add_ball()
	expect_near(await pitch(punch, 0.2), Vector3(0, 0, -2), 0.05)


func test_an_empty_hand_is_answered_as_for_a_release():
	expect_answer(await ask(right.request_throw), await drop(right))


func _add_ball(profile = {}, settings = {}):
	await add_ball(
		profile.merged({movement = DIRECT if movement == "direct" else PHYSICS}), settings
	)
