extends "recipe_case.gd"


func test_the_box_is_set_down_on_the_grid():
	await play_as(await build())
	var box = part("Box")
	var placement = part("InteractionPlacement")
	await use_at(box.global_position)
	expect_held(box)
	await look_at_point(Vector3(-0.3, 1.02, 0.05))
	expect(placement.is_ghost_valid(), "a green ghost")
	var before = placement.get_ghost_transform().basis
	await scroll(1)
	var ghost = placement.get_ghost_transform()
	expect_near(ghost.basis.x.angle_to(before.x), PI / 2.0, 0.001, "the ghost's turn")
	await tap(key(KEY_E))
	await settle()
	expect_free(box)
	expect_everywhere_at(box, Transform3D(ghost.basis, Vector3(-0.25, 1.12, 0)), 0.02)
