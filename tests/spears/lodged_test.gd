extends SpearCase
## An embedded spear rides what it hit, until something takes it out.


func test_it_rides_a_target_that_moves_and_turns():
	var board = add_board()
	var shaft = await lodge()
	var offset = board.transform.inverse() * server(shaft).transform
	for step in 5:
		configure(board, {transform = board.transform.rotated(Vector3.UP, 0.1)})
		await expect_riding(shaft, board, offset)


func test_it_embeds_in_a_target_that_is_moving():
	var board = add_board({}, _build_platform)
	var shaft = await add_spear()
	for copy in copies(board):
		var tween = copy.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(copy, "position:x", 2.0, 1.0)
	await fly(shaft, Vector3.FORWARD * 20.0)
	await seconds(1.0)
	expect_embedded(shaft)
	expect_near(server(shaft).spear.get_tip_position().z, BULL.z - DEPTH, 0.01, "the tip's z")
	expect_more(server(shaft).position.x, 1.7, "the way it was carried")
	await expect_riding(shaft, board, board.transform.inverse() * server(shaft).transform)


func test_it_pushes_a_loose_body_and_goes_with_it():
	var crate = add_board({size = Vector3.ONE * 0.4, mass = 2.0}, CRATE)
	var shaft = await lodge()
	var offset = server(crate).transform.inverse() * server(shaft).transform
	var velocity = server(crate).linear_velocity
	# 0.1 kg at 20 m/s, shared with 2 kg.
	expect_near(velocity, Vector3.FORWARD * 2.0 / 2.1, 0.1, "the crate's velocity")
	await seconds(0.3)
	expect_near(server(crate).linear_velocity, velocity, 0.01, "its velocity later")
	await expect_riding(shaft, crate, offset)


func test_it_rides_an_item_that_is_carried():
	var crate = add_board({size = Vector3.ONE * 0.4, freeze = true}, CRATE)
	var shaft = await lodge()
	var offset = crate.transform.inverse() * server(shaft).transform
	var palm = await add_near_hand(BULL + Vector3(0.15, 0.15, 0.05))
	expect_answer(await grab(crate, palm), ACCEPTED)
	await move_hand(AHEAD + Vector3.RIGHT, palm)
	expect_more(crate.position.x, 0.5, "the crate's travel")
	await expect_riding(shaft, crate, offset)


func test_it_can_be_pulled_out_and_thrown_again():
	var board = add_board()
	var shaft = await lodge()
	var changes = watch(shaft.spear.embedded_changed)
	for lap in 2:
		expect_answer(await grab(shaft), ACCEPTED)
		expect_embedded(shaft, false)
		await move_hand(Vector3.BACK * 1.0)
		await throw(Vector3.FORWARD * 15.0)
		await move_hand(Vector3.ZERO)
		expect_embedded(shaft)
		expect_everywhere_at(shaft.spear, BULL + Vector3.FORWARD * DEPTH, 0.01)
	expect_eq(changes.all("surface"), [null, board, null, board])


func test_a_launch_takes_it_out():
	add_board({size = Vector3(4, 2, 0.02)})
	var shaft = await lodge({"spear.align_to_velocity": false})
	var changes = watch(shaft.spear.embedded_changed)
	await fly(shaft, Vector3(0, 0, 3))
	expect_embedded(shaft, false)
	expect_eq(changes.all("surface"), [null])
	expect_more(shaft.position.z, BULL.z + 1.0, "z")


func test_it_falls_when_the_target_goes():
	var board = add_board()
	var shaft = await lodge()
	var changes = watch(shaft.spear.embedded_changed)
	server(shaft).gravity_scale = 1.0
	for copy in copies(board):
		copy.free()
	await seconds(1.0)
	expect_embedded(shaft, false)
	expect_eq(changes.all("surface"), [null])
	expect_less(shaft.position.y, 0.1, "the height")


func test_a_reset_takes_it_home():
	add_board()
	var shaft = await lodge()
	server(shaft).manipulation.reset_manipulation()
	await settle()
	expect_embedded(shaft, false)
	expect_everywhere_at(shaft, BULL + Vector3.BACK * (1.0 + HALF_LENGTH))


func test_a_spear_that_the_game_attaches_is_not_embedded():
	var shaft = await add_spear()
	var changes = watch(shaft.spear.embedded_changed)
	expect(server(shaft).manipulation.attach_to_surface(server(base)), "an attachment")
	await settle()
	expect_everywhere(shaft.spear, &"is_embedded", false)
	expect_eq(changes.count, 0, "changes")


func test_a_late_joiner_sees_it_in_the_target():
	var board = add_board()
	var shaft = await lodge()
	var late = start_joining()
	var changes = watch(stage.copy(shaft, late).spear.embedded_changed)
	await catch_up(late)
	expect_embedded(shaft)
	expect_everywhere_at(shaft.spear, BULL + Vector3.FORWARD * DEPTH, 0.01)
	expect_eq(changes.all("surface"), [stage.copy(board, late)])


func _build_platform():
	var platform = AnimatableBody3D.new()
	platform.set_script(Prop)
	var shape = CollisionShape3D.new()
	shape.name = "Shape"
	shape.shape = BoxShape3D.new()
	platform.add_child(shape)
	return platform
