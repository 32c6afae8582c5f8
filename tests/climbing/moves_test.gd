extends "climbing_case.gd"
## What a climbing body and its hands can and cannot do.


func test_the_body_passes_through_neither_the_wall_nor_a_ceiling():
	await add_climbing_wall()
	place_solid(StaticBody3D, Vector3(0, 2.21, 0), Vector3(4, 0.02, 4), null, true)
	await reach(right, Vector3(0.2, 1.9, -0.4))
	await take_hold(right, 1.9)
	await reach(right, Vector3(0.2, 1.2, 0.1), 0.05)
	await frames(20)
	expect(climber.is_climbing(), "a climb")
	expect_near(player.position.z, FACE + 0.2, 0.01, "the body at the wall")
	expect_near(player.position.y + player.get_node("Shape").shape.height, 2.2, 0.01, "its top")
	expect_more(player.head.global_position.z, FACE + 0.1, "the head")


func test_a_fling_follows_the_pull_is_limited_and_keeps_its_momentum():
	await add_climbing_wall()
	for case in [[Vector3(-1.5, -2, 0), Vector3(1.5, 2, 0)], [Vector3(0, -8, 0), Vector3(0, 5, 0)]]:
		await take_hold(right)
		await reach(right, grip_of(right, HIGH) + case[0] * 0.1, 0.1)
		move(right, grip_of(right, HIGH) + case[0] * (0.1 + get_process_delta_time()))
		right.set_input(&"grip", 0.0)
		await frames(2)
		expect_near(endings.last("velocity"), case[1], 0.1, "the fling")
		await seconds(0.2)
		expect_near(player.velocity.x, case[1].x, 0.1, "momentum")
		await until(player.is_on_floor)
		await frames(2)
		expect_near(player.velocity, Vector3.ZERO, 0.001, "after landing")
		player.teleport_to(Transform3D(Basis(), Vector3.UP * GROUND))


func test_letting_go_with_the_eyes_over_a_ledge_gets_onto_it():
	await add_climbing_wall(2.3)
	await take_hold(right, 2.25)
	await reach(right, grip_of(right, 1.9))
	await frames(6)
	right.set_input(&"grip", 0.0)
	await seconds(0.5)
	expect_near(player.position.y, GROUND, 0.01, "with the eyes below it")
	await take_hold(right, 2.25)
	await reach(right, grip_of(right, 1.1))
	right.set_input(&"grip", 0.0)
	await until(func(): return not climber.is_climbing())
	await seconds(0.3)
	expect_near(player.position.y, 2.3, 0.01, "on top")
	expect_less(player.position.z, FACE - 0.2, "past the edge")
	expect_eq(endings.count, 2, "endings")


func test_a_held_wall_still_hides_what_is_behind_it():
	wall = place_solid(StaticBody3D, Vector3(0, 2, FACE - 0.01), Vector3(4, 4, 0.02))
	climbable = place_node(InteractionClimbable, wall)
	var crate = await add_crate(Vector3(-0.2, 1.5, FACE - 0.4), {size = Vector3.ONE * 0.1})
	await take_hold(right)
	await settle()
	await reach(left, crate.position)
	left.set_input(&"grip", 1.0)
	await settle()
	expect_free(crate)


func test_a_ship_that_is_itself_climbable_stays_the_ground():
	var ship = place_ship(Vector3.UP * 5.0)
	var mast = BoxShape3D.new()
	mast.size = Vector3(1, 6, 0.4)
	place_node(CollisionShape3D, ship, {shape = mast, position = Vector3(0, 3, FACE - 0.2)})
	climbable = place_node(InteractionClimbable, ship)
	await settle()
	player.teleport_to(ship.transform)
	await settle()
	set_sail(ship)
	await seconds(1.5)
	var start = ship.to_local(player.position)
	await climb(4)
	await settle()
	await end_of_frame()
	expect_near(ship.to_local(player.position), start + Vector3.UP * 2.0, 0.005, "the player")
	expect_eq(hand.get_ground(), ship, "the ground")


func test_recentring_keeps_the_hold():
	await add_climbing_wall()
	await climb(1)
	var place = player.position
	XRServer.find_interface("OpenXR").emit_signal(&"pose_recentered")
	await frames(3)
	for tracker in [headset, left, right]:
		move(tracker, tracker.get_pose(&"default").transform.origin + Vector3(0.3, 0, 0.2))
	await settle()
	expect(climber.is_climbing(), "a climb")
	expect_near(player.position, place, 0.005, "the body")
