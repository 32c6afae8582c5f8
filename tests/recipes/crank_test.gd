extends "recipe_case.gd"


func test_the_gate_rises_only_while_the_key_is_down():
	var crank = await build()
	await add_desktop_player()
	await look_at_point(crank.global_position)
	await tap(key(KEY_E), 0.8)
	await seconds(0.5)
	for copy in copies(crank):
		expect_near(copy.gate.position.y, 0.8, 0.1, "the gate's height")
		expect_more(absf(copy.handle.rotation.z), 0.1, "the handle's turn")
	await tap(key(KEY_E), 1.5)
	await seconds(0.3)
	for copy in copies(crank):
		expect_near(copy.gate.position.y, 2.0, 0.01, "the gate's height at the top")
