extends HandleCase
## Items whose motion the game has taken over.

const ELSEWHERE := Transform3D(Basis(Vector3.UP, 1.0), Vector3(0.1, 1.5, -2.2))


func test_every_peer_sees_it_where_the_driver_puts_it():
	var crate = await _add_driven()
	server(crate).gravity_scale = 1.0
	server(crate).manipulation.set_external_pose(ELSEWHERE)
	await join_late()
	expect_everywhere(crate.manipulation, &"is_externally_driven", true)
	expect_everywhere_at(crate, ELSEWHERE)


func test_it_moves_smoothly_for_the_player():
	var crate = await _add_driven()
	var places = []
	for step in 40:
		var place = AHEAD + Vector3.RIGHT * step * 0.02
		server(crate).manipulation.set_external_pose(Transform3D(Basis(), place))
		await end_of_frame()
		places.append(crate.position.x)
		await frames()
	for step in range(20, 40):
		expect_near(places[step] - places[step - 1], 0.02, 0.01, "a frame's motion")


func test_a_hand_can_hold_it_but_neither_move_nor_throw_it():
	var crate = await _add_driven()
	expect_answer(await grab(crate), ACCEPTED)
	pawn.aim_at(ASIDE)
	server(crate).manipulation.set_external_pose(ELSEWHERE)
	await join_late()
	expect_held(crate)
	expect_everywhere_at(crate, ELSEWHERE)
	await throw(Vector3.UP * 5.0)
	expect_everywhere_at(crate, ELSEWHERE)
	expect_everywhere(crate.manipulation, &"is_externally_driven", true)


func test_a_held_item_is_lent_to_a_driver_and_comes_back_to_the_hand():
	var crate = await hold_crate()
	var manipulation = server(crate).manipulation
	manipulation.set_external_driver(server(base))
	manipulation.set_external_pose(ELSEWHERE)
	await settle()
	expect_everywhere_at(crate, ELSEWHERE)
	manipulation.set_external_driver(null)
	await settle()
	var grip = in_palm(crate)
	pawn.aim_at(ASIDE)
	await settle()
	expect_held(crate)
	expect_everywhere_at(crate, hand.get_grip_transform() * grip)


func test_freeing_the_driver_ends_the_driving():
	var crate = await _add_driven()
	server(base).free()
	await settle()
	expect_everywhere(crate.manipulation, &"is_externally_driven", false)
	await grab(crate)
	pawn.aim_at(ASIDE)
	await drop()
	expect_everywhere_at(crate, ASIDE)
	expect_free(crate)


func test_a_reset_ends_the_driving():
	var crate = await _add_driven()
	server(crate).manipulation.set_external_pose(ELSEWHERE)
	server(crate).manipulation.reset_manipulation()
	await settle()
	expect_everywhere(crate.manipulation, &"is_externally_driven", false)
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))
	expect_free(crate)


func test_a_pose_with_no_driver_moves_nothing():
	var crate = await add_crate()
	tolerate_error("set_external_pose")
	server(crate).manipulation.set_external_pose(ELSEWHERE)
	await settle()
	expect_everywhere_at(crate, AHEAD)


func test_a_driver_takes_it_off_its_surface():
	var crate = await add_crate()
	server(crate).manipulation.attach_to_surface(server(base))
	server(crate).manipulation.set_external_driver(stage.server.level)
	configure(base, {position = ASIDE})
	await settle()
	expect_everywhere(crate.manipulation, &"is_attached", false)
	expect_everywhere_at(crate, AHEAD)


func test_a_wheel_swings_away_with_its_door_and_works_again_afterwards():
	var wheel = await hold_wheel()
	await turn(100.0)
	var manipulation = server(wheel).manipulation
	var closed = server(wheel).global_transform
	manipulation.cancel_all_grips()
	manipulation.set_external_driver(server(base))
	manipulation.set_external_pose(ELSEWHERE)
	await join_late()
	expect_everywhere_at(wheel, ELSEWHERE)
	manipulation.set_external_pose(closed)
	manipulation.set_external_driver(null)
	await settle()
	expect_answer(await grab(wheel, palm), ACCEPTED)
	await turn(20.0)
	expect_turned(wheel, 120.0)


func _add_driven():
	var crate = await add_crate()
	server(crate).manipulation.set_external_driver(server(base))
	await settle()
	return crate
