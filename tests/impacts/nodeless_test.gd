extends ImpactCase
## Colliders that were made through [PhysicsServer3D], as terrain addons do, and soft bodies.

var _shape := BoxShape3D.new()
var _rids: Array[RID] = []


func after_each():
	_rids.map(PhysicsServer3D.free_rid)
	super()


func test_a_spear_sticks_in_one_for_every_peer_and_can_be_pulled_out():
	_add_cliff()
	var shaft = await lodge({gravity_scale = 0.01})
	await join_late()
	expect_embedded(shaft)
	expect_everywhere_at(shaft, server(shaft).global_transform)
	pawn.aim_at(shaft.position)
	expect_answer(await grab(shaft), ACCEPTED)
	expect_embedded(shaft, false)


func test_an_impact_on_one_is_that_on_a_static_body():
	_add_cliff()
	var stone = add_stone()
	var impact = add_impact(stone, {broadcast_events = true})
	var impacts = watch(impact.impacted)
	await settle()
	await fling(stone, 6.0)
	expect_one_impact(impacts, 6.0)
	expect(impacts.last("body") is StaticBody3D, "a body to stand for the cliff")


func test_an_edge_strikes_one():
	_add_cliff()
	var axe = await hold_crate(AHEAD, {size = Vector3.ONE * 0.1})
	var strikes = watch(server(stage.place(func(): return StrikeNode.new(), axe)).struck)
	await settle()
	await during(0.3, func(time): pawn.position.z = -4.0 * time)
	await settle()
	expect_eq(strikes.count, 1, "strikes")


func test_an_area_that_has_no_node_blocks_nothing():
	_shape.size = Vector3.ONE * 0.3
	for machine in stage.machines:
		_rids.append(PhysicsServer3D.area_create())
		var place = Transform3D(Basis(), EYES + Vector3.FORWARD * 0.7)
		PhysicsServer3D.area_add_shape(_rids[-1], _shape.get_rid(), place)
		PhysicsServer3D.area_set_space(_rids[-1], machine.level.get_world_3d().space)
	expect_answer(await grab(await add_crate()), ACCEPTED)


func test_a_soft_body_is_hit_struck_and_speared_with_no_error():
	var sheet = PlaneMesh.new()
	sheet.orientation = PlaneMesh.FACE_Z
	sheet.center_offset = BULL
	var cloth = stage.place(func(): return SoftBody3D.new(), stage.local.level, {mesh = sheet})
	for copy in copies(cloth):
		for corner in 4:
			copy.set_point_pinned(corner, true)
	var stone = add_stone()
	add_impact(stone)
	await settle()
	await fling(stone, 4.0)
	server(stone).free()
	await fly(await add_spear(), Vector3.FORWARD * 8.0)
	var axe = await hold_crate(AHEAD, {size = Vector3.ONE * 0.1})
	stage.place(func(): return StrikeNode.new(), axe)
	await settle()
	await during(0.3, func(time): pawn.position.z = -4.0 * time)
	expect_held(axe)


func _add_cliff():
	_shape.size = BOARD
	for machine in stage.machines:
		_rids.append(PhysicsServer3D.body_create())
		PhysicsServer3D.body_set_mode(_rids[-1], PhysicsServer3D.BODY_MODE_STATIC)
		var place = Transform3D(Basis(), BULL + Vector3.FORWARD * BOARD.z / 2.0)
		PhysicsServer3D.body_add_shape(_rids[-1], _shape.get_rid(), place)
		PhysicsServer3D.body_set_space(_rids[-1], machine.level.get_world_3d().space)
