extends SpearCase
## Which hits embed, and how the spear then sits.


func test_the_shaft_keeps_its_direction_and_sinks_to_the_set_depth():
	add_board()
	for case in [[0.0, 20.0], [40.0, 20.0], [-57.0, 25.0], [20.0, 2.3]]:
		var direction = heading(case[0])
		var shaft = await add_spear(direction)
		await fly(shaft, direction * case[1])
		expect_embedded(shaft)
		for copy in copies(shaft):
			var tip = copy.spear.get_tip_position()
			expect_figure("embed angle, degrees", degrees_off(copy, direction), 3.0)
			expect_figure("embed depth error, m", gap(tip, BULL + direction * DEPTH), 0.01)
		server(shaft).free()


func test_the_depth_can_be_set():
	add_board()
	for depth in [0.0, 0.03, 0.3]:
		var shaft = await lodge({"spear.penetration_depth": depth})
		expect_near(shaft.spear.get_tip_position(), BULL + Vector3.FORWARD * depth, 0.01)
		server(shaft).free()


func test_every_peer_hears_once_what_it_is_in():
	var board = add_board()
	var shaft = await add_spear()
	var changes = copies(shaft).map(func(copy): return watch(copy.spear.embedded_changed))
	await fly(shaft, Vector3.FORWARD * 20.0)
	await seconds(0.3)
	for i in changes.size():
		expect_eq(changes[i].all("surface"), [copies(board)[i]])


func test_a_slow_hit_bounces():
	add_board()
	await _expect_a_bounce(Vector3.FORWARD, Vector3.FORWARD * 1.8)


func test_the_minimum_speed_can_be_set():
	add_board()
	var settings = {"spear.minimum_embed_speed": 21.0}
	await _expect_a_bounce(Vector3.FORWARD, Vector3.FORWARD * 20.0, settings)


func test_a_glancing_hit_bounces():
	add_board()
	await _expect_a_bounce(heading(64.0), heading(64.0) * 20.0)


func test_the_maximum_angle_can_be_set():
	add_board()
	var settings = {"spear.maximum_embed_angle": deg_to_rad(30.0)}
	await _expect_a_bounce(heading(40.0), heading(40.0) * 20.0, settings)


func test_a_hit_side_on_or_tail_first_bounces():
	# What comes back off the board would otherwise embed in the player.
	configure(pawn, {collision_layer = 0})
	add_board()
	for degrees in [90.0, 180.0]:
		await _expect_a_bounce(heading(degrees), Vector3.FORWARD * 20.0)


func test_a_spear_that_points_at_the_board_but_skims_it_bounces():
	add_board()
	await _expect_a_bounce(Vector3.FORWARD, heading(70.0) * 10.0)


func test_a_hit_behind_the_tip_contact_length_does_not_embed():
	# A post beside the path of the tip, which only a cross-piece near the tail meets.
	add_board({size = Vector3(0.1, 1, 0.1), position = BULL + Vector3(0.15, 0, -0.05)})
	var shaft = await add_spear()
	stage.place(_build_cross_piece, shaft, {position = Vector3(0, 0, 0.25)})
	await fly(shaft, Vector3.FORWARD * 4.0)
	await seconds(0.2)
	expect_embedded(shaft, false)
	expect_more(gap(server(shaft).linear_velocity, Vector3.FORWARD * 4.0), 0.5, "lost velocity")


func test_a_thrown_spear_embeds():
	add_board()
	var shaft = await add_spear()
	await grab(shaft)
	await throw(Vector3.FORWARD * 12.0)
	await settle()
	expect_embedded(shaft)
	expect_everywhere_at(shaft.spear, BULL + Vector3.FORWARD * DEPTH, 0.01)


func test_a_spear_that_falls_on_its_tip_embeds_with_no_launch():
	var upright = {basis = Basis(Vector3.RIGHT, -PI / 2.0), gravity_scale = 1.0}
	var shaft = await add(SPEAR, Vector3(2, 1.2, 0), upright)
	await seconds(0.4)
	await settle()
	expect_embedded(shaft)
	expect_everywhere_at(shaft.spear, Vector3(2, -DEPTH, 0), 0.01)


func test_a_held_spear_does_not_embed():
	add_board()
	var shaft = await add_spear()
	await grab(shaft)
	await move_hand(Vector3.FORWARD * 1.1, hand, 0.15)
	expect_held(shaft)
	expect_embedded(shaft, false)


func test_it_never_embeds_in_another_spear():
	add_board()
	var first = await lodge()
	var second = await add_spear(Vector3.FORWARD, {}, 1.2)
	var changes = watch(server(second).spear.embedded_changed)
	await fly(second, Vector3.FORWARD * 20.0)
	expect(server(first) not in changes.all("surface"), "no spear in a spear")
	expect_embedded(first)


func test_it_flies_through_areas_and_what_its_mask_leaves_out():
	add_board({collision_layer = 0b10})
	var area = stage.place(func(): return Area3D.new(), stage.local.level, {position = BULL})
	stage.place(_build_cross_piece, area)
	var shaft = await add_spear()
	await fly(shaft, Vector3.FORWARD * 20.0)
	expect_embedded(shaft, false)
	expect_near(server(shaft).linear_velocity, Vector3.FORWARD * 20.0, 0.01)


func test_it_flies_through_a_collision_exception():
	var board = add_board()
	var shaft = await add_spear()
	server(shaft).add_collision_exception_with(server(board))
	await fly(shaft, Vector3.FORWARD * 20.0)
	expect_embedded(shaft, false)
	expect_near(server(shaft).linear_velocity, Vector3.FORWARD * 20.0, 0.01)


func test_it_embeds_in_a_csg_shape():
	await add(func(): return CSGBox3D.new(), BULL + Vector3.FORWARD * 0.5, {use_collision = true})
	var shaft = await lodge()
	expect_everywhere_at(shaft.spear, BULL + Vector3.FORWARD * DEPTH, 0.01)


func _expect_a_bounce(direction, velocity, settings = {}):
	var steady = settings.merged({"spear.align_to_velocity": false})
	var at = BULL - velocity.normalized() * 0.8 + Vector3.BACK * HALF_LENGTH * absf(direction.z)
	var shaft = await add(SPEAR, at, steady.merged({basis = Basis.looking_at(direction)}))
	await fly(shaft, velocity)
	expect_bounced(shaft, velocity)
	server(shaft).free()


func _build_cross_piece():
	var piece = CollisionShape3D.new()
	piece.shape = BoxShape3D.new()
	piece.shape.size = Vector3(0.4, 0.05, 0.05)
	return piece
