extends PlayCase
## A held item and its holder leave each other alone, and nothing of that outlasts the grip.


func _init():
	time_limit = 120.0


func test_a_player_cannot_fly_on_the_box_it_stands_on():
	pawn.position.y = 0.61
	await settle()
	var heavy = {size = Vector3.ONE * 0.6, mass = 10.0, gravity_scale = 1.0}
	var box = await add_crate(Vector3(0, 0.3, 0), heavy)
	pawn.walks = true
	pawn.camera.rotation.x = -PI / 2.0
	await settle()
	var start = pawn.position.y
	expect_answer(await grab(box), ACCEPTED)
	var heights = []
	await during(
		3.0,
		func(time):
			pawn.camera.rotation.x = -PI / 2.0 + time
			heights.append(pawn.position.y)
	)
	expect_less(heights.max() - start, 0.05, "rise")


func test_an_item_pulled_into_its_holder_does_not_shove_it():
	pawn.walks = true
	var profile = with_profile({alignment = ManipulationProfile.ALIGNMENT_ALIGN})
	var crate = await hold_crate(AHEAD, profile)
	await drop()
	await seconds(1.0)
	expect_near(pawn.position, Vector3.ZERO, 0.01, "the pawn's position")
	expect_everywhere_at(crate, EYES, 0.01)


func test_an_item_released_inside_the_hand_is_not_kicked_away():
	var near_hand = await add_near_hand(Vector3(0, 1.5, -1.25))
	var palm = stage.place(_make_palm, near_hand)
	var crate = await add_crate()
	await grab(crate, near_hand)
	configure(palm, {position = Vector3(0, 0, -0.08)})
	await settle()
	near_hand.request_release()
	await during(
		2.0, func(_time): expect_less(server(crate).linear_velocity.length(), 0.1, "speed")
	)
	expect_free(crate)
	expect(server(palm) in server(crate).get_collision_exceptions(), "no collision while inside")

	near_hand.position.z = -0.6
	await settle()
	await settle()
	for copy in copies(crate):
		expect_eq(copy.get_collision_exceptions(), [], "exceptions once apart")


func test_deleting_items_soon_after_release_leaks_no_exceptions():
	var answers = watch(hand.action_completed)
	for repeat in 100:
		var crate = stage.place(CRATE, stage.local.level, {position = AHEAD})
		await seconds(0.1)
		hand.request_grab_target(crate)
		await until(hand.get_held_target)
		hand.request_release()
		await seconds(0.1)
		for copy in copies(crate):
			copy.free()
	await settle()
	expect_eq(answers.all("reason").count(ACCEPTED), 200, "accepted requests")
	for copy in copies(pawn):
		expect_eq(copy.get_collision_exceptions(), [])


func test_a_freed_holder_leaves_no_exception_on_the_item():
	var crate = await hold_crate()
	for copy in copies(pawn):
		copy.free()
	await settle()
	for copy in copies(crate):
		expect_eq(copy.get_collision_exceptions(), [])


func test_an_exception_that_the_game_added_is_kept():
	var crate = await add_crate()
	server(crate).add_collision_exception_with(server(pawn))
	await grab(crate)
	await drop()
	await settle()
	expect_eq(server(crate).get_collision_exceptions(), [server(pawn)])


func test_a_carried_item_does_not_fling_what_it_touches():
	await hold_crate()
	var heavy = await add_crate(AHEAD + Vector3(0.6, 0, 0), {mass = 200.0})
	await during(0.2, func(time): pawn.position.x = 10.0 * time)
	await settle()
	expect_less(server(heavy).linear_velocity.length(), 2.0, "speed")


func test_taking_the_bottom_of_a_sleeping_stack_wakes_the_top_and_takes_it_along():
	var bottom = await add_crate(Vector3(0, 0.15, -1.5), {gravity_scale = 1.0})
	var top = await add_crate(Vector3(0, 0.45, -1.5), {gravity_scale = 1.0})
	await until(func(): return server(top).sleeping, 5.0)
	var changes = watch(server(top).sleeping_state_changed)
	pawn.aim_at(bottom.position + Vector3(0, 0, 0.15))
	expect_answer(await grab(bottom), ACCEPTED)
	# Jolt does not signal that, and GodotPhysics3D has it asleep again within a step.
	expect(changes.count > 0 or not server(top).sleeping, "the top to have been woken")
	pawn.position.x = 2.0
	await seconds(1.5)
	expect_near(top.position, bottom.position + Vector3.UP * 0.3, 0.02, "the top")


func _make_palm():
	var palm = AnimatableBody3D.new()
	palm.sync_to_physics = false
	var shape = CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	shape.shape.radius = 0.05
	palm.add_child(shape)
	return palm
