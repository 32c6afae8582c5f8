extends PlayCase
## What has no ghost, and what an [InteractionPlacement] refuses.

var placement: InteractionPlacement


func variants():
	return [{mode = "offline"}]


func before_each():
	await super()
	placement = stage.place(func(): return InteractionPlacement.new(), hand)


func test_bad_values_are_refused():
	var bad = {grid_size = -1.0, angle_step = 45.0, maximum_slope = NAN}
	for property in bad:
		var before = placement.get(property)
		expect_error("InteractionPlacement." + property, "must be")
		placement.set(property, bad[property])
		expect_eq(placement.get(property), before)
	expect_error("turn_ghost()", "finite")
	placement.turn_ghost(INF)
	expect_error("must be a child of an InteractorNode")
	pawn.add_child(InteractionPlacement.new())


func test_the_ghost_goes_with_its_switch_its_surface_a_joint_and_its_item():
	var wall = await add_wall(AHEAD + Vector3.FORWARD)
	var crate = await hold_crate()
	expect(placement.has_ghost() and not placement.is_ghost_valid(), "a red ghost on a wall")
	placement.maximum_slope = PI / 2
	placement.enabled = false
	expect(not placement.has_ghost(), "none while it is off")
	placement.enabled = true
	await frames(2)
	expect(placement.is_ghost_valid(), "a green ghost on a wall")
	wall.free()
	expect(not placement.place(), "no placing on what is gone")
	pawn.aim_at(Vector3.FORWARD * 2)
	await frames(2)
	var joint = PinJoint3D.new()
	joint.node_a = crate.get_path()
	joint.node_b = stage.local.level.get_node("Floor").get_path()
	crate.add_child(joint)
	await frames(2)
	expect(not placement.has_ghost(), "none of a jointed body")
	joint.free()
	await frames(2)
	expect(placement.has_ghost(), "a ghost once the joint is gone")
	crate.free()
	expect_eq(placement.get_ghost_transform(), Transform3D.IDENTITY)
	await frames(3)
	expect_eq(placement.get_child_count(true), 0, "ghost nodes")


func test_the_ghost_has_every_visible_mesh_and_stands_on_the_lowest_part():
	var crate = await add_crate()
	for shown in [true, true, false]:
		var settings = {mesh = SphereMesh.new(), visible = shown}
		stage.place(func(): return MeshInstance3D.new(), crate, settings)
	var part = stage.place(WALL, crate, {position = Vector3.DOWN * 0.3, size = Vector3.ONE * 0.2})
	crate.add_collision_exception_with(part)
	expect_answer(await grab(crate), ACCEPTED)
	pawn.aim_at(Vector3.FORWARD * 2)
	await frames(3)
	expect_eq(placement.find_children("*", "MeshInstance3D", true, false).size(), 2)
	expect_near(placement.get_ghost_transform().origin, Vector3(0, 0.4, -2))
