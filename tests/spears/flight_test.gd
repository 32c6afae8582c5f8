extends SpearCase
## Launching, and turning into the velocity.

const SKY := Vector3(0, 30, -3)


func test_a_launch_keeps_the_pose_and_sets_the_velocity():
	var shaft = await add_spear(heading(30.0), {freeze = true})
	var pose = shaft.global_transform
	expect_near(shaft.spear.get_tip_position(), pose * (Vector3.FORWARD * HALF_LENGTH))
	server(shaft).spear.launch(Vector3(1, 2, -3))
	expect_near(server(shaft).global_transform, pose)
	await settle()
	expect_free(shaft)
	expect_near(server(shaft).linear_velocity, Vector3(1, 2, -3))


func test_it_turns_into_its_velocity_without_changing_that():
	var shaft = await add(SPEAR, SKY)
	server(shaft).spear.launch(heading(90.0) * 10.0)
	await seconds(1.2)
	expect_near(server(shaft).linear_velocity, heading(90.0) * 10.0, 0.01)
	for copy in copies(shaft):
		expect_less(degrees_off(copy, heading(90.0)), 3.0, "degrees off")


func test_it_turns_round_when_launched_tail_first():
	var shaft = await add(SPEAR, SKY)
	server(shaft).spear.launch(Vector3.BACK * 10.0)
	await seconds(1.5)
	expect_less(degrees_off(server(shaft), Vector3.BACK), 5.0, "degrees off")


func test_a_lob_comes_down_on_its_tip():
	var direction = Vector3(0, 1, -1).normalized()
	var shaft = await add(SPEAR, AHEAD, {basis = Basis.looking_at(direction)})
	server(shaft).gravity_scale = 1.0
	server(shaft).spear.launch(direction * 8.0)
	await until(server(shaft).spear.is_embedded)
	expect_less(degrees_off(server(shaft), Vector3.DOWN), 50.0, "degrees from upright")


func test_a_throw_turns_it_too():
	var shaft = await add_spear()
	await grab(shaft)
	await throw(heading(-70.0) * 8.0)
	await seconds(1.0)
	for copy in copies(shaft):
		expect_less(degrees_off(copy, heading(-70.0)), 3.0, "degrees off")


func test_a_stiffer_spear_turns_sooner():
	var limp = await add(SPEAR, SKY, {"spear.alignment_stiffness": 1.0})
	var stiff = await add(SPEAR, SKY + Vector3.UP, {"spear.alignment_stiffness": 500.0})
	for shaft in [limp, stiff]:
		server(shaft).spear.launch(heading(90.0) * 10.0)
	await seconds(0.3)
	expect_more(degrees_off(server(limp), heading(90.0)), 45.0, "the limp one")
	expect_less(degrees_off(server(stiff), heading(90.0)), 3.0, "the stiff one")


func test_it_does_not_turn_when_slow_or_told_not_to():
	var slow = await add(SPEAR, SKY)
	var steady = await add(SPEAR, SKY + Vector3.UP, {"spear.align_to_velocity": false})
	server(slow).spear.launch(Vector3.RIGHT * 0.9)
	server(steady).spear.launch(Vector3.RIGHT * 10.0)
	await seconds(0.5)
	for shaft in [slow, steady]:
		expect_less(degrees_off(server(shaft), Vector3.FORWARD), 0.1, "degrees turned")


func test_it_stops_turning_after_its_first_hit():
	add_board()
	var shaft = await add_spear(heading(70.0))
	await fly(shaft, heading(70.0) * 10.0)
	var body = server(shaft)
	body.transform = Transform3D(Basis(), SKY)
	body.linear_velocity = Vector3.RIGHT * 5.0
	body.angular_velocity = Vector3.ZERO
	await seconds(0.4)
	expect_less(degrees_off(body, Vector3.FORWARD), 0.1, "degrees turned")


func test_a_pause_holds_it_in_the_air():
	add_board()
	var shaft = await add_spear()
	server(shaft).spear.launch(Vector3.FORWARD * 20.0)
	await frames(2)
	get_tree().paused = true
	await frames()
	var pose = server(shaft).transform
	await seconds(0.5)
	expect_near(server(shaft).transform, pose)
	expect_embedded(shaft, false)
	get_tree().paused = false
	await seconds(0.4)
	expect_embedded(shaft)
	expect_everywhere_at(shaft.spear, BULL + Vector3.FORWARD * DEPTH, 0.01)
