extends "recipe_case.gd"


func test_scrolling_raises_the_gate_for_everyone():
	await build()
	await add_desktop_player()
	await use_at(Vector3(0.2, 1.3, 0))
	expect_held(part("Wheel"))
	await scroll(6)
	expect_less(part("Wheel").rotation.z, -0.1, "the clockwise turn")
	expect_more(server(part("Gate")).position.y, 0.02, "the gate's height")
	await tap(key(KEY_E))
	server(part("Wheel/ManipulationNode")).set_handle_value(2.0 * TAU)
	await settle()
	await join_late()
	expect_everywhere_at(part("Gate"), Vector3(2, 2, 0))
