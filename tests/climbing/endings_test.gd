extends "climbing_case.gd"
## How a client's climb begins and ends, while the server's answers take their time.


func variants():
	return [{mode = "client"}]


func test_whatever_ends_the_grip_ends_the_climb_with_no_fling():
	await add_climbing_wall()
	var causes = {
		cancelled = func(): server(hand).cancel_grip(),
		disabled = func(): server(climbable).grab_enabled = false,
		untracked = func(): right.invalidate_pose(&"default"),
		teleported = func(): player.teleport_to(Transform3D.IDENTITY),
		moved = func(): player.position.z += 3.0,
		freed = func(): server(wall).queue_free(),
	}
	for cause in causes:
		await take_hold(right)
		await until(func(): return hand.get_held_target() != null)
		await reach(right, grip_of(right, LOW), 0.1)
		expect(climber.is_climbing(), "a climb before it is " + cause)
		causes[cause].call()
		await until(func(): return not climber.is_climbing())
		expect_eq(endings.all("velocity"), [Vector3.ZERO], "endings once it is " + cause)
		endings.calls.clear()
		await until(func(): return not hand.has_requested_grip())
		expect_empty()
		right.set_input(&"grip", 0.0)
		if cause != "freed":
			server(climbable).grab_enabled = true
			player.teleport_to(Transform3D(Basis(), Vector3.UP * GROUND))
			await until(func(): return climbable.grab_enabled)
			await seconds(0.2)


func test_it_starts_before_the_answer_and_ends_with_a_refusal():
	await add_climbing_wall()
	server(hand).blocked_tags = ["wall"]
	server(climbable).tags = ["wall"]
	await take_hold(right)
	expect(climber.is_climbing(), "a climb")
	await reach(right, grip_of(right, LOW), 0.1)
	await settle()
	await seconds(0.3)
	expect(not climber.is_climbing(), "no climb")
	expect_near(player.position.y, GROUND, 0.01, "back on the ground")


func test_a_quick_change_from_one_hold_to_an_item_does_not_climb():
	await add_climbing_wall()
	var crate = await add_crate(Vector3(0.2, 1.5, -0.15), {size = Vector3.ONE * 0.05})
	await take_hold(right)
	await settle()
	right.set_input(&"grip", 0.0)
	await frames(1)
	move(right, crate.position)
	await frames(3)
	right.set_input(&"grip", 1.0)
	await frames(2)
	expect_eq(hand.get_requested_target(), crate, "the requested target")
	expect(not climber.is_climbing(), "no climb")


func test_grab_enabled_is_saved_and_loading_leaves_nobody_stuck():
	await add_climbing_wall()
	var level = stage.server.level
	var saves = []
	for enabled in [false, true]:
		server(climbable).grab_enabled = enabled
		saves.append(JSON.parse_string(JSON.stringify(InteractionSystem.save_state(level))))
	await climb(1)
	await settle()
	saves.append(InteractionSystem.save_state(level))
	for index in [0, 2, 1]:
		expect_eq(InteractionSystem.load_state(level, saves[index]), OK, "the result of loading")
		await settle()
		for copy in copies(climbable):
			expect_eq(copy.grab_enabled, index > 0, "grab_enabled")
		expect_eq(climber.is_climbing(), hand.get_held_target() == wall, "climbing")
		right.set_input(&"grip", 0.0)
		await seconds(0.5)
		expect(not climber.is_climbing(), "no climb after loading save %d" % index)
		expect_near(player.position.y, GROUND, 0.01, "on the ground")
		if index == 2:
			await climb(1)
			await until(func(): return hand.get_held_target() != null)
