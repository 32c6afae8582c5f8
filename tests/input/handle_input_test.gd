extends "input_case.gd"
## Working drawers, doors and wheels with a mouse or a gamepad, from every side.

const DRAWER := {
	maximum_hands = 1,
	constraint = ManipulationProfile.CONSTRAINT_LINEAR,
	constraint_axis = Vector3.BACK,
}
const WHEEL := {maximum_hands = 1, constraint = ManipulationProfile.CONSTRAINT_ROTARY}
const DOOR_LEAF := {
	maximum_hands = 1,
	constraint = ManipulationProfile.CONSTRAINT_ROTARY,
	constraint_axis = Vector3.UP,
	minimum_angle = -PI / 2,
	maximum_angle = PI / 2,
}
const TOP := Vector3(0, 0.3, 0)
const RIGHT := Vector3(0.3, 0, 0)
const STEP := PI / 12


func test_the_mouse_tilts_a_joystick_and_the_wheel_turns_a_knob():
	var tilts = {constraint = ManipulationProfile.CONSTRAINT_JOYSTICK, maximum_angle = 0.5}
	var stick = await _hold(DOOR_LEAF.merged(tilts, true), 0, TOP)
	await _drag(Vector2(30, 0))
	await settle()
	var value = server(stick).manipulation.get_stick_value()
	expect(value.x > 0.1 and absf(value.y) < 0.05, "a tilt to the right, not %s" % value)
	await _scroll(1)
	expect_more(server(stick).manipulation.get_stick_value().y, 0.3, "the tilt away")
	await _remove(stick)
	var knob = await _hold(WHEEL.merged({rotary_input = ManipulationProfile.ROTARY_TWIST}))
	await _scroll(2)
	_expect_travel(knob, 2 * STEP)


func test_walking_back_opens_a_drawer():
	var drawer = await _hold(DRAWER)
	for step in 20:
		pawn.position.z += 0.01
		await frames()
	await settle()
	_expect_travel(drawer, 0.2)


func test_looking_round_the_hub_turns_a_wheel():
	var wheel = await _hold(WHEEL, 0, TOP)
	for degrees in range(0, 181, 5):
		pawn.aim_at(AHEAD + TOP.rotated(Vector3.FORWARD, deg_to_rad(degrees)))
		await frames()
	await settle()
	_expect_travel(wheel, PI, 0.02)


func test_scrolling_back_opens_a_drawer_from_the_front_and_at_a_slant():
	for yaw in [0, 45, 75, -75]:
		var drawer = await _hold(DRAWER, yaw)
		await _scroll(-2)
		_expect_travel(drawer, 0.2)
		await _scroll(1)
		_expect_travel(drawer, 0.1)
		await _remove(drawer)


func test_a_drawer_is_worked_from_squarely_beside_it():
	var drawer = await _hold(DRAWER, 90)
	await _scroll(-2)
	_expect_travel(drawer, 0.2)
	await _drag(Vector2.LEFT * 100)
	_expect_travel(drawer, 0.043)


func test_scrolling_forward_pushes_a_drawer_open_from_behind():
	var drawer = await _hold(DRAWER, 180)
	await _scroll(2)
	_expect_travel(drawer, 0.2)


func test_a_drawer_scrolled_past_its_end_comes_back_at_once():
	var drawer = await _hold(DRAWER)
	await _scroll(-10)
	_expect_travel(drawer, 0.3)
	await _scroll(1)
	_expect_travel(drawer, 0.2)


func test_a_drawer_follows_a_drag_the_way_it_opens_on_the_screen():
	var drags = {0: Vector2.DOWN, 75: Vector2.RIGHT, -75: Vector2.LEFT, 180: Vector2.UP}
	for yaw in drags:
		var drawer = await _hold(DRAWER, yaw)
		await _drag(drags[yaw] * 100)
		_expect_travel(drawer, 0.157, 0.01)
		await _remove(drawer)


func test_scrolling_turns_a_wheel_twice_round_and_no_farther():
	var wheel = await _hold(WHEEL, 0, TOP)
	await _scroll(24)
	_expect_travel(wheel, TAU)
	await _scroll(30)
	_expect_travel(wheel, 2 * TAU)
	await _scroll(-1)
	_expect_travel(wheel, 2 * TAU - STEP)


func test_scrolling_forward_turns_a_wheel_clockwise_from_either_face():
	for yaw in [0, 60, 180]:
		var wheel = await _hold(WHEEL.merged({minimum_angle = -TAU}), yaw, TOP)
		await _scroll(2)
		_expect_travel(wheel, 2 * STEP * signf(cos(deg_to_rad(yaw))))
		await _remove(wheel)


func test_a_wheel_taken_by_its_hub_turns_too():
	var wheel = await _hold(WHEEL)
	await _scroll(6)
	_expect_travel(wheel, PI / 2)


func test_the_rim_under_the_crosshair_follows_a_drag():
	var drags = {TOP: Vector2.RIGHT, RIGHT: Vector2.DOWN, -TOP: Vector2.LEFT}
	for rim in drags:
		var wheel = await _hold(WHEEL, 0, rim)
		await _drag(drags[rim] * 2 * QUARTER_TURN)
		_expect_travel(wheel, PI, 0.05)
		await _remove(wheel)


func test_a_flick_of_the_mouse_is_not_taken_for_a_tracking_jump():
	var wheel = await _hold(WHEEL, 0, TOP)
	_feed(_mouse_button(MOUSE_BUTTON_RIGHT), {pressed = true})
	_move_mouse(Vector2(1.5 * QUARTER_TURN, 0))
	await seconds(0.25)
	await settle()
	_expect_travel(wheel, 0.75 * PI)


func test_a_door_swings_away_whichever_side_its_hinge_is_on():
	for side in [1, -1]:
		var door = await _hold(DOOR_LEAF, 0, RIGHT * side)
		await _scroll(2)
		_expect_travel(door, 2 * STEP * side)
		await _drag(Vector2.UP * 100)
		_expect_travel(door, 4 * STEP * side, 0.03)
		await _remove(door)


func test_a_gamepad_turns_a_wheel():
	var wheel = await _hold(WHEEL, 0, TOP)
	await _hold_down(_pad_button(JOY_BUTTON_DPAD_UP), 0.5)
	_expect_travel(wheel, PI / 2, 0.06)
	_tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	_tilt(JOY_AXIS_RIGHT_X, 1.0)
	await seconds(0.5)
	_tilt(JOY_AXIS_RIGHT_X, 0.0)
	await settle()
	_expect_travel(wheel, PI, 0.12)


func _hold(profile, yaw = 0, aim = Vector3.ZERO):
	var shape = {freeze = true, size = Vector3(0.8, 0.8, 0.04), rotation_degrees = Vector3.UP * yaw}
	var handle = await add_crate(AHEAD, with_profile(profile).merged(shape))
	await _take(handle, AHEAD + aim)
	return handle


func _remove(handle):
	await _tap(_key(KEY_E))
	for copy in copies(handle):
		copy.queue_free()
	await settle()


func _expect_travel(handle, travel, tolerance = 0.005):
	for copy in copies(handle):
		var what = "travel at a yaw of %d" % copy.rotation_degrees.y
		expect_near(copy.manipulation.get_handle_value(), travel, tolerance, what)
