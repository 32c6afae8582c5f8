extends "xr_case.gd"
## What the input node says about an action that is not there.


func variants():
	return [{mode = "offline"}]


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
