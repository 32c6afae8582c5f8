extends PlayCase
## A direct item that is let go where nothing would stop its fall comes back to the player's side.

const UNDER_THE_FLOOR := Vector3(0, -0.4, -2.5)

var crate: Prop


func before_each():
	await super()
	crate = await hold_crate(Vector3(0, 1.5, -2.9))
	configure(crate, {gravity_scale = 1.0})


func test_from_inside_a_box_floor():
	await _drop_toward(UNDER_THE_FLOOR)
	await _expect_on_the_floor()


func test_from_under_a_mesh_floor():
	configure(stage.local.level.get_node("Floor"), {collision_layer = 0})
	var slab = {size = Vector3(20, 0.1, 20), position = Vector3(0, -0.05, 0), use_collision = true}
	stage.place(func(): return CSGBox3D.new(), stage.local.level, slab)
	await _drop_toward(UNDER_THE_FLOOR)
	await _expect_on_the_floor()


func test_when_the_grip_is_cancelled():
	pawn.aim_at(UNDER_THE_FLOOR)
	await settle()
	server(crate).manipulation.cancel_all_grips()
	await _expect_on_the_floor()


func test_but_not_from_behind_a_wall_with_ground_beyond():
	await add_wall(Vector3(0, 1.5, -2))
	await _drop_toward(AHEAD)
	expect_near(server(crate).global_position.z, -2.9, 0.01)


func test_and_not_from_over_an_edge_in_plain_sight():
	configure(stage.local.level.get_node("Floor"), {collision_layer = 0})
	await _drop_toward(UNDER_THE_FLOOR)
	expect_less(server(crate).global_position.y, -0.2)


func _drop_toward(point):
	pawn.aim_at(point)
	await settle()
	expect_answer(await drop(), ACCEPTED)


func _expect_on_the_floor():
	await seconds(1.5)
	for copy in copies(crate):
		expect_near(copy.global_position.y, crate.size.y / 2.0, 0.03, "height")
