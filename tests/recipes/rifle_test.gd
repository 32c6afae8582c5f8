extends "recipe_case.gd"

var rifle: RigidBody3D


func before_each():
	await super()
	rifle = await build(0, Vector3.UP * 0.06)


func test_the_second_hand_aims_it_and_can_keep_it():
	await add_vr_player()
	await reach(left, part("Support").global_position, 0.0)
	await squeeze(left)
	expect_free(rifle)
	await squeeze(left, 0.0)
	await reach(right, part("Main").global_position, 0.0)
	await squeeze(right)
	await squeeze(left)
	reach(left, Vector3(-0.3, 1.2, -0.1), 0.5)
	await reach(right, Vector3(0, 1.2, 0.2), 0.5)
	await settle()
	expect_near(-server(rifle).global_basis.z, Vector3(-1, 0, -1).normalized(), 0.1, "the aim")
	await squeeze(right, 0.0)
	expect_held(rifle, player.left_hand)


func test_a_desktop_player_takes_the_main_grip():
	await add_desktop_player()
	await use_at(part("Main").global_position)
	expect_held(rifle)
