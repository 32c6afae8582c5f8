extends FurnishedCase
## An item's own parts and riders never hide it, and keep up with a pawn that runs.

const AT := Vector3(0.2, 1.2, -0.45)


func test_a_palm_on_the_grip_point_takes_the_pistol():
	var pistol = (await add_pistol(AT))[0]
	var palm = await add_near_hand(AT + Vector3(0.2, -0.3, 0.1))
	for offset in [Vector3.ZERO, Vector3(0, -0.04, 0), Vector3(0.025, 0.03, 0)]:
		await lead(palm, [AT + Vector3.DOWN * 0.2, AT + offset])
		await settle()
		expect_answer(await ask(palm.request_grab), ACCEPTED)
		expect_held(pistol, palm)
		await drop(palm)


func test_a_palm_on_a_part_takes_that():
	var parts = await add_pistol(AT)
	var palm = await add_near_hand(AT + Vector3(0, 0.12, -0.1))
	expect_eq(palm.get_focused_target(), parts[1], "focus at the slide")
	await lead(palm, [AT + Vector3(0.2, 0, 0), AT + Vector3(0.03, -0.11, 0)])
	await settle()
	expect_eq(palm.get_focused_target(), parts[2], "focus at the magazine")


func test_a_ray_finds_a_chest_behind_its_locked_lid_and_nothing_behind_another_target():
	var chest = await add_crate()
	var lid = place_box(AnimatableBody3D, Vector3.BACK * 0.2, Vector3(1, 1, 0.02), SLIDES, chest)
	configure(lid, {"manipulation.grab_enabled": false})
	await settle()
	expect_eq(hand.get_focused_target(), chest, "focus")
	expect_answer(await grab(chest), ACCEPTED)
	await drop()
	await add_crate(AHEAD + Vector3.BACK * 0.6, {"manipulation.grab_enabled": false})
	expect_answer(await grab(chest), InteractionSystem.REJECT_NOT_REACHABLE)


func test_a_hand_with_no_camera_takes_what_it_is_inside():
	for copy in copies(pawn.camera):
		copy.free()
	var crate = await add_crate(AT)
	var palm = await add_near_hand(AT)
	for search in [InteractorNode.SEARCH_NEAR, InteractorNode.SEARCH_CONE]:
		configure(palm, {search_mode = search, position = palm.position + Vector3.BACK * 0.02})
		await settle()
		expect_answer(await grab(crate, palm), ACCEPTED)
		await ask(palm.request_release)


func test_what_rides_on_a_running_pawn_is_taken_as_explain_says():
	for kind in [RigidBody3D, AnimatableBody3D]:
		var item = place_box(
			kind, pawn.position + EYES + Vector3(0, 0, -0.6), Vector3.ONE * 0.06, {}
		)
		configure(item, {gravity_scale = 0.0} if kind == RigidBody3D else {})
		await settle()
		server(item).manipulation.attach_to_surface(server(pawn))
		_run(6.0)
		await seconds(0.5)
		expect("can be taken" in hand.explain(item), hand.explain(item))
		expect_answer(await grab(item), ACCEPTED)
		_run(0.0)
		server(item).free()
		await settle()


func test_the_other_hand_finds_the_slide_of_a_pistol_that_is_carried_at_a_run():
	var parts = await add_pistol(AT)
	var holder = await add_near_hand(AT)
	var other = await add_near_hand(AT + Vector3(0.03, 0.08, -0.1), {near_radius = 0.03})
	expect_answer(await grab(parts[0], holder), ACCEPTED)
	_run(6.0)
	await seconds(0.5)
	expect_answer(await grab(parts[1], other), ACCEPTED)


func _run(speed):
	pawn.walks = true
	pawn.velocity = Vector3.RIGHT * speed
