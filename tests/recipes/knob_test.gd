extends "recipe_case.gd"

var light: SpotLight3D


func before_each():
	await super()
	await build()
	light = part("Searchlight")


func test_a_wrist_turns_the_knob_and_a_hand_tilts_the_stick():
	await add_vr_player(Vector3(0, 0, 0.7))
	await reach(left, part("Knob").global_position + Vector3.BACK * 0.05)
	await squeeze(left)
	var at = left.get_pose(&"default").transform.origin
	await during(0.3, func(time): move(left, at, Vector3.FORWARD * time / 0.3 * PI / 2.0))
	await reach(right, part("Stick").global_position + Vector3.UP * 0.18)
	await squeeze(right)
	await reach(right, part("Stick").global_position + Vector3(0.15, 0.15, 0))
	for copy in copies(light):
		expect_near(copy.light_energy, 4.0 / 3.0, 0.15, "the brightness")
		expect_near(-copy.global_basis.z, Vector3(1, 0, -1).normalized(), 0.05, "the beam")
	await squeeze(right, 0.0)
	await until(func(): return light.rotation.is_zero_approx())


func test_a_mouse_works_both():
	await add_desktop_player()
	await use_at(part("Knob").global_position)
	await scroll(3)
	expect_more(server(light).light_energy, 0.2, "the brightness")
	await tap(key(KEY_E))
	var top = part("Stick").global_position + Vector3.UP * 0.15
	await use_at(top)
	await look_at_point(top + Vector3.RIGHT * 0.1, 0.2)
	expect_less(server(light).rotation.y, -0.3, "the beam")
