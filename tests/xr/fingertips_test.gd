extends "xr_case.gd"
## What the input node tells its hand about the fingers, and says about the action map.

## From the palm to where the test's thumb and index finger meet.
const PINCH := Vector3(0, 0.024, -0.11)


func variants():
	return [{mode = "client"}]


func after_each():
	XRServer.world_scale = 1.0
	super()


func test_a_pinch_takes_the_die_that_is_pinched_and_a_fist_the_one_in_the_palm():
	for size in [1.0, 4.0]:
		XRServer.world_scale = size
		controller.move(RIGHT_REST)
		var dice = []
		for place in [RIGHT_REST + PINCH, RIGHT_REST + Vector3(0, 0, -0.02)]:
			dice.append(await add_item(place * size, {}, {size = Vector3.ONE * 0.016 * size}))
		for gesture in [[0.0, 1.0, dice[0]], [1.0, 1.0, dice[1]]]:
			controller.show_fingers()
			await settle()
			controller.show_fingers(gesture[0], gesture[1])
			await settle()
			expect_held(gesture[2], right)
		controller.show_fingers()
		await settle()


func test_an_action_that_the_controller_lacks_gets_one_warning():
	controller.grip(0.0)
	controller.trigger(0.0)
	expect_error("grip_action", '"squeeze"')
	input.grip_action = &"squeeze"
	await seconds(0.5)
	expect_error("trigger_action", '"fire"')
	input.trigger_action = &"fire"
	await seconds(0.5)
	await squeeze()


func test_a_default_action_that_the_projects_map_lacks_gets_one_too():
	const SETTING := "xr/openxr/default_action_map"
	var map = OpenXRActionMap.new()
	map.add_action_set(OpenXRActionSet.new())
	var trigger = OpenXRAction.new()
	trigger.resource_name = "trigger"
	map.get_action_set(0).add_action(trigger)
	map.take_over_path("res://xr/own_action_map.tres")
	_saved_settings[SETTING] = ProjectSettings.get_setting(SETTING)
	ProjectSettings.set_setting(SETTING, map.resource_path)
	expect_error("grip_action", '"grip"')
	left.get_child(0).free()
	input.grip_action = &"grip"
	await seconds(0.5)
