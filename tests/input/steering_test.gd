extends "input_case.gd"
## Pushing, pulling, turning and scaling the held item.


func test_the_wheel_pushes_and_pulls_a_step_a_notch():
	var crate = await hold_crate()
	await _scroll(5)
	expect_everywhere_at(crate, AHEAD + Vector3.FORWARD * 0.5)
	await _scroll(-8)
	expect_everywhere_at(crate, AHEAD + Vector3.BACK * 0.3)


func test_a_touchpad_pushes_by_fractions_of_a_notch():
	var crate = await hold_crate()
	await _scroll(4, 0.25)
	expect_everywhere_at(crate, AHEAD + Vector3.FORWARD * 0.1)


func test_the_item_stays_between_the_face_and_the_reach():
	var crate = await hold_crate()
	await _scroll(40)
	expect_everywhere_at(crate, EYES + Vector3.FORWARD * hand.trace_distance)
	await _scroll(-40)
	expect_everywhere_at(crate, EYES + Vector3.FORWARD * 0.3)


func test_a_gamepad_button_pushes_for_as_long_as_it_is_held():
	var crate = await hold_crate()
	await _hold_down(_pad_button(JOY_BUTTON_DPAD_UP), 0.5)
	expect_everywhere_at(crate, AHEAD + Vector3.FORWARD * 0.6, 0.03)
	await _hold_down(_pad_button(JOY_BUTTON_DPAD_DOWN), 0.5)
	expect_everywhere_at(crate, AHEAD, 0.03)


func test_dragging_right_turns_the_near_side_to_the_right():
	var crate = await hold_crate()
	await _drag(Vector2(QUARTER_TURN, 0))
	expect_everywhere_at(crate, Transform3D(Basis(Vector3.UP, PI / 2), AHEAD), 0.005)


func test_dragging_down_turns_the_near_side_down_wherever_the_player_faces():
	var crate = await add_crate(ASIDE)
	await _take(crate)
	await _drag(Vector2(0, QUARTER_TURN))
	expect_near(server(crate).global_basis.x, Vector3.DOWN, 0.005)


func test_the_right_stick_turns_while_the_trigger_is_held():
	var crate = await hold_crate()
	_tilt(JOY_AXIS_RIGHT_X, 1.0)
	await seconds(0.2)
	_tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	await seconds(0.5)
	_tilt(JOY_AXIS_TRIGGER_LEFT, 0.0)
	await settle()
	expect_near(server(crate).global_basis.z, Vector3.RIGHT, 0.06)


func test_a_drifting_stick_turns_nothing():
	var crate = await hold_crate()
	_tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	_tilt(JOY_AXIS_RIGHT_X, 0.15)
	await seconds(0.5)
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))


func test_the_camera_hears_the_mouse_except_during_a_turn():
	var camera = _listen()
	var crate = await hold_crate()
	await _drag(Vector2(QUARTER_TURN, 0), 1)
	expect_eq(camera.heard, [], "events during the turn")
	var turned = crate.global_transform
	_move_mouse(Vector2(50, 0))
	await settle()
	expect_eq(camera.heard.size(), 1, "events after it")
	expect_near(crate.global_transform, turned)


func test_the_camera_hears_only_the_sticks_return_during_a_turn():
	await hold_crate()
	_tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	var camera = _listen()
	_tilt(JOY_AXIS_RIGHT_X, 1.0)
	_tilt(JOY_AXIS_RIGHT_X, 0.0)
	expect_eq(camera.heard.map(func(event): return event.axis_value), [0.0])
	expect(input.is_turning(), "is_turning()")


func test_an_empty_hand_leaves_the_wheel_and_the_right_button_to_the_game():
	var camera = _listen()
	await _scroll(1)
	_feed(_mouse_button(MOUSE_BUTTON_RIGHT), {pressed = true})
	_move_mouse(Vector2(50, 0))
	expect_eq(camera.heard.size(), 3, "events")
	expect(not input.is_turning(), "not is_turning()")


func test_dropping_during_a_turn_gives_the_mouse_back():
	await hold_crate()
	_feed(_mouse_button(MOUSE_BUTTON_RIGHT), {pressed = true})
	await _tap(_key(KEY_E))
	var camera = _listen()
	_move_mouse(Vector2(50, 0))
	expect_eq(camera.heard.size(), 1, "events")
	expect(not input.is_turning(), "not is_turning()")


func test_the_wheel_scales_during_a_turn_and_pushes_otherwise():
	var crate = await hold_crate(AHEAD, with_profile({allow_scaling = true}))
	await _drag(Vector2.ZERO, 3)
	expect_everywhere_at(crate, AHEAD)
	await _scroll(1)
	expect_everywhere_at(crate, AHEAD + Vector3.FORWARD * 0.1)
	for copy in copies(crate):
		expect_near(copy.manipulation.get_scale_factor(), pow(1.1, 3), 0.005)


func test_scaling_comes_back_from_its_limit_at_once():
	var crate = await hold_crate(AHEAD, with_profile({allow_scaling = true, maximum_scale = 2.2}))
	await _drag(Vector2.ZERO, 30)
	await _drag(Vector2.ZERO, -1)
	expect_near(server(crate).manipulation.get_scale_factor(), 2.0, 0.005)


func test_an_item_that_cannot_be_scaled_is_pushed_during_a_turn():
	var crate = await hold_crate()
	await _drag(Vector2.ZERO, 3)
	expect_everywhere_at(crate, AHEAD + Vector3.FORWARD * 0.3)
	expect_eq(server(crate).manipulation.get_scale_factor(), 1.0)


func test_actions_and_speeds_can_be_changed():
	Stage.apply(input, {push_action = &"ui_up", turn_action = &"", push_step = 0.2, step_rate = 5})
	var crate = await hold_crate()
	await _drag(Vector2(QUARTER_TURN, 0), 3)
	await _hold_down(_key(KEY_UP), 1.0)
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD + Vector3.FORWARD), 0.02)


func test_a_gamepad_player_is_steered_by_no_other_device():
	input.device = 1
	var crate = await hold_crate()
	_tilt(JOY_AXIS_TRIGGER_LEFT, 1.0, 1)
	_tilt(JOY_AXIS_RIGHT_X, 1.0)
	await _drag(Vector2(QUARTER_TURN, 0), 3)
	expect(input.is_turning(), "is_turning()")
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))
	_tilt(JOY_AXIS_TRIGGER_LEFT, 0.0, 1)


func test_a_speed_that_is_not_finite_is_refused():
	input.push_step = NAN
	expect_error("finite")
	expect_eq(input.push_step, 0.1)
