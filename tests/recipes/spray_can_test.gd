extends "recipe_case.gd"

var can: RigidBody3D


func before_each():
	await super()
	can = await build()


func test_it_sprays_while_the_button_is_down():
	await add_desktop_player()
	await use_at(can.global_position)
	_expect_spray(0.0)
	feed(mouse_button(MOUSE_BUTTON_LEFT), {pressed = true})
	await settle()
	_expect_spray(1.0)
	feed(mouse_button(MOUSE_BUTTON_LEFT), {pressed = false})
	await settle()
	_expect_spray(0.0)


func test_a_vr_trigger_sets_the_amount():
	await add_vr_player()
	await reach(right, can.global_position)
	await squeeze(right)
	for amount in [1.0, 0.8, 0.0]:
		await squeeze(right, amount, &"trigger")
		_expect_spray(amount)


func _expect_spray(amount):
	for copy in copies(can):
		var actual = copy.spray.amount_ratio if copy.spray.emitting else 0.0
		expect_near(actual, amount, 0.01, "the spray of %s" % copy.get_path())
