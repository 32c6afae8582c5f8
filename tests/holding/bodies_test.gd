extends FurnishedCase
## What a game has set on a body, or around it, still counts while the body is held.


func test_an_area_sees_a_carried_item_on_every_peer():
	var seen = {}
	for layer in [1, 0]:
		var area = place_box(Area3D, AHEAD + Vector3.RIGHT, Vector3.ONE * 0.4)
		configure(area, {collision_layer = layer})
		for copy in copies(area):
			seen[copy] = []
			copy.body_entered.connect(func(_body): seen[copy].append("in"))
			copy.body_exited.connect(func(_body): seen[copy].append("out"))
	var crate = await hold_crate()
	await lead(pawn, [Vector3.RIGHT, Vector3.RIGHT, Vector3.ZERO], 25)
	await settle()
	await throw(Vector3.RIGHT * 2.0)
	await seconds(1.0)
	expect_more(crate.position.x, 2.0, "x of the thrown crate")
	for area in seen:
		expect_eq(seen[area], ["in", "out", "in", "out"], str(area.get_path()))


func test_a_hold_keeps_the_axis_locks():
	var locks = {axis_lock_angular_x = true, axis_lock_angular_z = true, axis_lock_linear_y = true}
	for profile in [{}, PHYSICS]:
		pawn.camera.rotation = Vector3.ZERO
		var lantern = await hold_crate(AHEAD, with_profile(profile).merged(locks))
		await during(0.5, func(time): pawn.camera.rotation = Vector3(-time, time, 0))
		await seconds(0.5)
		var late = await add_client() if mode == "client" else null
		await settle()
		for copy in copies(lantern):
			expect_near(copy.global_basis.y, Vector3.UP, 0.005, "up")
			expect_near(copy.global_position.y, AHEAD.y, 0.005, "height")
			expect_near(copy.global_rotation.y, 0.48, 0.03, "yaw")
		await throw(Vector3(0, 3, 0))
		expect_near(lantern.global_position.y, AHEAD.y, 0.005, "height after a throw")
		server(lantern).free()
		if late:
			late.hang_up()


func test_so_does_a_teleport():
	var locks = {axis_lock_linear_y = true, axis_lock_angular_y = true}
	var trolley = await hold_crate(AHEAD, with_profile(PHYSICS).merged(locks))
	pawn.transform = Transform3D(Basis(Vector3.UP, 0.8), Vector3(3, 0.5, 0))
	hand.notify_teleported()
	await seconds(1.0)
	expect_more(server(trolley).position.x, 1.0, "x")
	expect_near(server(trolley).position.y, AHEAD.y, 0.005, "height")
	expect_near(server(trolley).rotation.y, 0.0, 0.01, "yaw")


func test_a_body_with_a_custom_integrator_is_held_where_the_hand_is():
	var settings = with_profile(PHYSICS).merged({custom_integrator = true}).merged(WEIGHTY)
	var crate = await hold_crate(AHEAD, settings)
	await seconds(1.0)
	expect_near(server(crate).position, AHEAD, 0.001)


func test_a_body_that_one_peer_disables_in_the_hand_is_not_tested_against_walls():
	var crate = await hold_crate(AHEAD, with_profile(PHYSICS))
	crate.manipulation.process_mode = PROCESS_MODE_ALWAYS
	crate.process_mode = PROCESS_MODE_DISABLED
	await lead(pawn, [Vector3.RIGHT * 2.0], 10)
	crate.process_mode = PROCESS_MODE_INHERIT
	await seconds(1.0)
	expect_everywhere_at(crate, AHEAD + Vector3.RIGHT * 2.0, 0.02)


func test_a_static_body_inside_a_rigid_one_is_warned_of():
	var crate = await add_crate(AHEAD, {freeze = true})
	var inner = place_box(StaticBody3D, Vector3.ZERO, Vector3.ONE * 0.3, null, crate)
	expect("Make grabbable" in crate.manipulation.validate_setup(), "the fix to be named")
	configure(inner, {collision_layer = 0})
	expect_eq(crate.manipulation.validate_setup(), "")
	var flung = stage.place(CRATE, stage.local.level, {position = ASIDE})
	place_box(StaticBody3D, Vector3.ONE * 0.01, Vector3.ONE * 0.3, null, flung)
	for copy in copies(flung):
		expect_error("StaticBody3D", "inside it", "-col")
	await settle()


func test_a_jointed_body_with_a_direct_hold_stays_on_its_joint():
	var lamp = await add_crate()
	var joint = _pin(lamp, AHEAD + Vector3.UP * 0.5)
	expect("MOVEMENT_PHYSICS" in lamp.manipulation.validate_setup(), "the profile to be named")
	for copy in copies(lamp):
		expect_error("joint", "MOVEMENT_PHYSICS")
	expect_answer(await grab(lamp), ACCEPTED)
	await lead(pawn, [Vector3.BACK * 0.8, Vector3.BACK * 0.8], 30)
	for copy in copies(lamp):
		expect_near(copy.position.distance_to(joint.position), 0.5, 0.12, "length of the chain")
	for copy in copies(joint):
		copy.free()
	await settle()
	await settle()
	expect_everywhere_at(lamp, AHEAD + Vector3.BACK * 0.8)


func test_so_does_one_that_is_jointed_to_a_loose_body():
	var handle = await add_crate()
	var head = await add_crate(AHEAD + Vector3.DOWN * 0.5)
	var ends = {node_a = NodePath("../" + handle.name), node_b = NodePath("../" + head.name)}
	place_node(PinJoint3D, null, ends.merged({position = AHEAD + Vector3.DOWN * 0.25}))
	await seconds(1.5)
	for copy in copies(handle):
		expect_error("joint", "MOVEMENT_PHYSICS")
	expect_answer(await grab(handle), ACCEPTED)
	await lead(pawn, [Vector3.BACK * 2.0], 40)
	expect_less(server(head).position.distance_to(server(handle).position), 0.55, "the gap")


func test_an_apple_whose_joint_is_cut_as_it_is_taken_gets_no_warning():
	var apple = await add_crate()
	var stalks = copies(_pin(apple, AHEAD + Vector3.UP * 0.2))
	var cut = func(_hand, _first): stalks.map(func(stalk): stalk.queue_free())
	server(apple).manipulation.grip_started.connect(cut)
	expect_answer(await grab(apple), ACCEPTED)
	pawn.aim_at(ASIDE)
	await settle()
	expect_everywhere_at(apple, ASIDE)


func test_a_ragdolls_bone_is_pulled_and_drops_gently():
	var ragdoll = stage.place(_make_ragdoll, stage.local.level, {position = Vector3(0, 0.1, -1.5)})
	var bone = ragdoll.get_node("Simulator/Bone")
	for copy in copies(ragdoll):
		copy.get_node("Simulator").physical_bones_start_simulation()
		expect_error("bone", "MOVEMENT_PHYSICS")
	pawn.aim_at(ragdoll.position)
	await settle()
	expect_answer(await grab(bone), ACCEPTED)
	await during(0.5, func(_time): pawn.camera.rotation.x += 0.025)
	await seconds(2.0)
	expect_more(server(bone).global_position.y, 1.2, "height")
	hand.request_release()
	var speeds = []
	await during(0.2, func(_time): speeds.append(server(bone).linear_velocity.length()))
	expect_less(speeds.max(), 2.5, "speed")


func _pin(body, at):
	return place_node(PinJoint3D, null, {position = at, node_a = NodePath("../" + body.name)})


func _make_ragdoll():
	var skeleton = Skeleton3D.new()
	skeleton.add_bone("Hip")
	var parent = skeleton
	for part in [[PhysicalBoneSimulator3D.new(), "Simulator"], [PhysicalBone3D.new(), "Bone"]]:
		part[0].name = part[1]
		parent.add_child(part[0])
		parent = part[0]
	parent.set("bone_name", "Hip")
	for part in [[CollisionShape3D.new(), "Shape"], [ManipulationNode.new(), "Manipulation"]]:
		part[0].name = part[1]
		parent.add_child(part[0])
	parent.get_child(0).shape = SphereShape3D.new()
	parent.get_child(0).shape.radius = 0.1
	return skeleton
