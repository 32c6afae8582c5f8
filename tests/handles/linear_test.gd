extends HandleCase
## Drawers and sliders.


func variants():
	return [{mode = "client"}]


func test_past_a_limit_it_waits_for_the_hand_to_come_back():
	var drawer = await hold_drawer({minimum_distance = -0.05})
	for stroke in [[0.5, 0.3], [-0.1, 0.3], [-0.2, 0.2], [-0.3, -0.05], [0.15, 0.05]]:
		await pull(stroke[0])
		expect_open(drawer, stroke[1])


func test_only_motion_along_the_axis_counts():
	var drawer = await hold_drawer()
	palm.rotation = Vector3(0.5, 1.0, 0.2)
	await move_hand(on_base(KNOB + Vector3(0.4, -0.3, 0.1)), palm)
	expect_open(drawer, 0.1)


func test_a_tracking_jump_does_not_move_it():
	var drawer = await hold_drawer()
	await pull(0.1)
	for jump in [1.05, -1.05]:
		palm.position.z += jump
		await settle()
		expect_open(drawer, 0.1)
	await pull(0.1)
	expect_open(drawer, 0.2)


func test_a_teleport_does_not_move_it():
	var drawer = await hold_drawer()
	await pull(0.1)
	pawn.position.z += 2.0
	palm.notify_teleported()
	await settle()
	expect_open(drawer, 0.1)


func test_lost_tracking_leaves_it_where_it_was():
	var drawer = await hold_drawer()
	await pull(0.1)
	palm.set_tracking_valid(false)
	await pull(0.15)
	await settle()
	expect_empty(palm)
	expect_open(drawer, 0.1)


func test_a_ray_hand_opens_it_by_stepping_back():
	var drawer = await add_handle(as_drawer())
	expect_answer(await grab(drawer), ACCEPTED)
	expect_open(drawer, 0.0)
	pawn.position.z += 0.2
	await settle()
	expect_open(drawer, 0.2)


func test_push_held_works_it_and_is_forgotten_with_the_grip():
	var drawer = await add_handle(as_drawer())
	await grab(drawer)
	hand.push_held(-0.2)
	await settle()
	expect_open(drawer, 0.2)
	await drop()
	await grab(drawer)
	expect_open(drawer, 0.2)
	hand.push_held(0.15)
	await settle()
	expect_open(drawer, 0.05)


func test_aligning_and_a_grab_offset_do_not_pull_it_to_the_hand():
	configure(palm, {grab_offset = Vector3(0, 0, 0.2)})
	var drawer = await hold_drawer({alignment = ManipulationProfile.ALIGNMENT_ALIGN})
	expect_open(drawer, 0.0)


func test_any_kind_of_body_can_be_a_handle():
	for type in ["StaticBody3D", "AnimatableBody3D", "Area3D"]:
		var settings = as_drawer()
		var drawer = stage.place(_build_prop.bind(type), base, settings)
		await move_hand(on_base(KNOB), palm)
		expect_answer(await grab(drawer, palm), ACCEPTED)
		await pull(0.2)
		await drop(palm)
		expect_near(server(drawer).position.z, 0.2, DISTANCE_TOLERANCE, type)
		expect_open(drawer, 0.2)
		server(drawer).free()


func test_its_collider_goes_with_it():
	var drawer = await hold_drawer({maximum_distance = 0.6})
	await pull(0.6)
	await drop(palm)
	expect_eq(palm.get_focused_target(), drawer)
	await pull(-0.62)
	expect_eq(palm.get_focused_target(), null)


func _build_prop(type):
	var crate = CRATE.instantiate()
	var body = ClassDB.instantiate(type)
	body.set_script(Prop)
	crate.replace_by(body)
	crate.free()
	return body
