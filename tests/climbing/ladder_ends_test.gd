extends "ladder_case.gd"
## The other ways onto a ladder, and off it.


func variants():
	return [{mode = "offline"}]


func test_it_is_taken_from_the_landing_and_left_at_the_foot():
	await add_ladder(Area3D, HEIGHT + 1.0)
	player.teleport_to(Transform3D(Basis(Vector3.UP, PI), Vector3(0.5, HEIGHT, -2.2)))
	await settle()
	aim(Vector3(0.5, HEIGHT + 0.7, -1.45))
	await settle()
	await press_grab_key()
	Input.action_press(&"interaction_move_back")
	await until(func(): return not climber.is_climbing(), 3.0)
	Input.action_release(&"interaction_move_back")
	expect_near(player.position, Vector3(0.5, 0.01, -1.05), 0.1, "at the foot")
	await settle()
	expect_empty()


func test_the_grab_key_and_jumping_let_go_and_a_menu_stops_the_keys():
	await add_ladder(StaticBody3D, HEIGHT)
	for jumps in [false, true]:
		aim(Vector3(0.5, 1.5, -1.4))
		await settle()
		await press_grab_key()
		await walk("forward", 0.4)
		player.controls_enabled = false
		await walk("forward", 0.2)
		player.controls_enabled = true
		expect_near(player.position.y, 0.8, 0.06, "height")
		if jumps:
			Input.action_press(&"interaction_jump")
		else:
			await press_grab_key()
		await settle()
		await seconds(0.4)
		expect_near(player.position.y, 0.01, 0.01, "on the ground")
		expect_empty()
