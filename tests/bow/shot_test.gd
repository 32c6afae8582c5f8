extends BowCase
## An intended release shoots.


func test_the_speed_follows_the_draw_curve():
	for case in [[1.0, 1.0, 22.0], [0.12, 1.0, 22.0], [0.5, 2.0, 22.0], [0.3, 0.5, 40.0]]:
		configure(bow, {draw_exponent = case[1], full_draw_speed = case[2]})
		await nock_and_draw(case[0])
		expect_answer(await drop(right), ACCEPTED)
		var speed = case[2] * pow(case[0], case[1])
		for velocity in [shots.last("velocity"), server(arrow).linear_velocity]:
			var error = gap(velocity, Vector3.FORWARD * speed) / speed
			expect_figure("shot speed error, %", 100.0 * error, 1.0)
		expect_eq(shots.last("projectile"), server(arrow))
		expect_unnocked()
		expect_free(arrow)
		await take_arrow()
	expect_eq(shots.count, 4, "shots")


func test_the_draw_at_the_moment_of_release_counts():
	await nock_and_draw(0.2)
	if mode == "client":
		stage.local.wire.lag = 0.075
	for step in range(3, 9):
		await frames()
		right.position = drawn_to(step / 10.0)
	await drop(right)
	var error = gap(shots.last("velocity"), Vector3.FORWARD * FULL_SPEED * 0.8) / (FULL_SPEED * 0.8)
	expect_figure("shot speed error in motion, %", 100.0 * error, 1.0)


func test_the_aim_at_the_moment_of_release_counts():
	await nock_and_draw(0.5)
	for step in 6:
		await frames()
		left.rotation.x += 0.03
	var aim = -left.global_basis.z
	await drop(right)
	expect_figure("aim error, degrees", rad_to_deg(aim.angle_to(shots.last("velocity"))), 1.0)


func test_the_hands_own_velocity_adds_nothing():
	await nock_and_draw(0.5)
	await throw(Vector3(5, 5, -20), Vector3(9, 0, 0), right)
	expect_near(server(arrow).linear_velocity, Vector3.FORWARD * 11.0, 0.11)
	expect_near(server(arrow).angular_velocity, Vector3.ZERO, 0.05)


func test_below_the_minimum_the_arrow_drops():
	await nock_and_draw(0.08)
	await throw(Vector3.FORWARD * 10.0, Vector3.ZERO, right)
	expect_no_shot()


func test_an_arrow_embeds_with_no_script_and_can_be_shot_again():
	add_board()
	for lap in 2:
		await nock_and_draw()
		await drop(right)
		await settle()
		expect_embedded(arrow)
		var tip = Vector3(0, GRIP.y, BULL.z - DEPTH)
		expect_everywhere_at(arrow.spear, tip, 0.01)
		await move_hand(tip + Vector3.BACK * 2.0 * HALF_LENGTH, right)
		expect_answer(await grab(arrow, right), ACCEPTED)
	expect_eq(shots.count, 2, "shots")


func test_only_the_server_hears_a_shot_unless_it_is_broadcast():
	var seen = stage.copy(bow, await join_late())
	var heard = watch(seen.shot)
	for broadcast in [false, true]:
		configure(bow, {broadcast_events = broadcast})
		await take_arrow()
		await nock_and_draw()
		await drop(right)
		expect_eq(heard.count, int(broadcast), "shots heard")
	expect_eq(heard.last("projectile"), stage.copy(arrow, stage.machine_of(seen)))
	expect_near(heard.last("velocity"), shots.last("velocity"), 0.05)
	expect_eq(shots.count, 2, "shots on the server")


func test_a_shot_is_not_replayed_to_a_late_joiner():
	configure(bow, {broadcast_events = true})
	await nock_and_draw()
	await drop(right)
	var late = start_joining()
	var heard = watch(stage.copy(bow, late).shot)
	await catch_up(late)
	expect_eq([shots.count, heard.count], [1, 0], "shots")
	expect_unnocked()


func test_a_pause_keeps_the_draw():
	await nock_and_draw(0.5)
	get_tree().paused = true
	await seconds(1.0)
	get_tree().paused = false
	await settle()
	expect_nocked()
	await drop(right)
	expect_near(shots.last("velocity"), Vector3.FORWARD * 11.0, 0.11)
