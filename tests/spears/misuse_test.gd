extends SpearCase
## A wrong scene, number or call gets one clear error and changes nothing.

const NUMBERS: Array[String] = [
	"penetration_depth",
	"tip_contact_length",
	"minimum_embed_speed",
	"maximum_embed_angle",
	"alignment_stiffness",
]


func variants():
	return [{mode = "offline"}]


func test_the_parent_must_be_a_rigid_body():
	var wall = stage.place(WALL, base)
	stage.place(func(): return ManipulationNode.new(), wall)
	expect_error("RigidBody3D", stage.place(func(): return SpearNode.new(), wall).get_path())
	await seconds(0.5)


func test_the_parent_needs_a_manipulation_node():
	var shaft = SPEAR.instantiate()
	shaft.manipulation.free()
	base.add_child(shaft)
	expect_error("ManipulationNode", shaft.spear.get_path())
	await seconds(0.5)
	expect_error("launch", shaft.spear.get_path())
	shaft.spear.launch(Vector3.UP)
	expect_eq(shaft.linear_velocity, Vector3.ZERO)


func test_numbers_must_be_finite():
	var shaft = await add_spear()
	for bad in [NAN, INF, -INF]:
		for property in NUMBERS:
			var before = shaft.spear.get(property)
			expect_error(property, "finite", shaft.spear.get_path())
			shaft.spear.set(property, bad)
			expect_eq(shaft.spear.get(property), before, property)
		expect_error("launch", "finite", shaft.spear.get_path())
		shaft.spear.launch(Vector3(0, bad, 0))
	await settle()
	expect_eq(shaft.linear_velocity, Vector3.ZERO)


func test_a_held_spear_cannot_be_launched():
	var shaft = await add_spear()
	await grab(shaft)
	expect_error("launch", shaft.spear.get_path())
	shaft.spear.launch(Vector3.UP)
	await settle()
	expect_held(shaft)


func test_a_client_cannot_launch():
	var shaft = await add_spear()
	var pose = shaft.transform
	var seen = stage.copy(shaft, await join_late())
	expect_error("launch", "server", seen.spear.get_path())
	seen.spear.launch(Vector3.UP)
	await settle()
	expect_everywhere_at(shaft, pose)


func test_a_spear_outside_the_tree_is_not_embedded_and_cannot_be_launched():
	var shaft = SPEAR.instantiate()
	expect_eq(shaft.spear.is_embedded(), false)
	expect_error("launch")
	shaft.spear.launch(Vector3.UP)
	shaft.free()
