extends "recipe_case.gd"

var switch: StaticBody3D


func before_each():
	await super()
	switch = await build()
	await add_desktop_player()
	await look_at_point(switch.global_position)


func test_a_hold_switches_it_on_and_a_tap_off():
	await tap(key(KEY_E), 0.2)
	_expect_lit(false)
	await tap(key(KEY_E), 0.6)
	_expect_lit(true)
	await tap(key(KEY_E))
	_expect_lit(false)


func test_a_late_joiner_sees_what_the_server_has_set():
	server(part("InteractableNode")).state = &"on"
	var late = await join_late()
	expect(stage.copy(part("Lamp"), late).visible, "light")


func _expect_lit(is_lit):
	for lamp in copies(part("Lamp")):
		expect_eq(lamp.visible, is_lit, "the light of %s" % lamp.get_path())
