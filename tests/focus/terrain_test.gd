extends FurnishedCase
## Searches on ground of many triangles, which Jolt reports one by one.

var ground: String


func variants():
	return combine({mode = ["offline", "client"], ground = ["mesh", "height map"]})


func before_each():
	await super()
	var terrain = place_node(StaticBody3D, null, {position = Vector3.UP * 0.001})
	if ground == "mesh":
		var plane = PlaneMesh.new()
		plane.size = Vector2(8, 8)
		plane.subdivide_width = 79
		plane.subdivide_depth = 79
		place_node(CollisionShape3D, terrain, {shape = plane.create_trimesh_shape()})
	else:
		var map = HeightMapShape3D.new()
		map.map_width = 80
		map.map_depth = 80
		place_node(CollisionShape3D, terrain, {shape = map, scale = Vector3.ONE * 0.1})


func test_a_cone_and_the_nearby_list_find_every_crate():
	configure(hand, {search_mode = InteractorNode.SEARCH_CONE, nearby_radius = 4.0})
	var crate = await add_crate()
	for index in 40:
		var at = Vector3(2.5, 1.0 + 0.02 * index, 0).rotated(Vector3.UP, -0.08 * index)
		stage.place(CRATE, stage.local.level, {position = at, size = Vector3.ONE * 0.05})
	await settle()
	expect_eq(hand.get_nearby_targets().size(), 41, "nearby targets")
	expect_eq(hand.get_focused_target(), crate, "focus")
	expect_answer(await grab(crate), ACCEPTED)


func test_a_trigger_finds_a_crate():
	var trigger = place_box(Area3D, Vector3.ZERO, Vector3.ONE * 6.0, null, pawn)
	for copy in copies(hand):
		copy.search_mode = InteractorNode.SEARCH_CONE
		copy.triggers = [stage.copy(trigger, stage.machine_of(copy))]
	expect_answer(await grab(await add_crate()), ACCEPTED)
