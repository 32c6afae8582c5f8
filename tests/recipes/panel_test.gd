extends "recipe_case.gd"


func before_each():
	await super()
	await build()


func test_a_trigger_and_a_finger_switch_the_lamp():
	await add_vr_player(Vector3(0, 0, 1))
	await reach(right, Vector3(0, 1.4, 0.6))
	await squeeze(right, 1.0, &"trigger")
	await squeeze(right, 0.0, &"trigger")
	_expect_lit(true)
	await reach(right, Vector3(0, 1.4, 0.08))
	await reach(right, Vector3(0, 1.4, 0.3))
	_expect_lit(false)


func test_a_mouse_switches_the_lamp():
	await play_as(await build(1))
	await look_at_point(Vector3(0, 1.4, 0))
	await tap(mouse_button(MOUSE_BUTTON_LEFT))
	_expect_lit(true)


func _expect_lit(is_lit):
	for lamp in copies(part("Lamp")):
		expect_eq(lamp.visible, is_lit, "the lamp on every machine")
