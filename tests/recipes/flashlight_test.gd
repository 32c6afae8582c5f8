extends "recipe_case.gd"

var flashlight: RigidBody3D
var click := mouse_button(MOUSE_BUTTON_LEFT)


func before_each():
	await super()
	flashlight = await build()
	await add_desktop_player()
	await use_at(flashlight.global_position)


func test_clicks_switch_it_and_it_shines_on_when_dropped():
	_expect_lit(false)
	for is_lit in [true, false, true]:
		await tap(click)
		_expect_lit(is_lit)
	await tap(key(KEY_E))
	expect_free(flashlight)
	_expect_lit(true)


func test_the_battery_runs_out_and_is_recharged():
	configure(flashlight, {battery_life = 0.6})
	await tap(click)
	await seconds(0.7)
	_expect_lit(false)
	await tap(click)
	expect_eq(hand.get_refusal_text(), "The battery is empty", "the refusal")
	server(flashlight).interactable.set_shared_value(&"battery", 1.0)
	await settle()
	await tap(click)
	_expect_lit(true)


func _expect_lit(is_lit):
	for copy in copies(flashlight):
		expect_eq(copy.beam.visible, is_lit, "the beam of %s" % copy.get_path())
