extends "panel_case.gd"
## A fingertip presses a panel by going in from the front.


func variants():
	return [{mode = "offline"}]


func test_a_trembling_poke_clicks_once_as_it_lifts():
	await touch(spot(start), 0.03)
	expect(start.is_hovered() and not pointer.is_pressing(), "a hover")
	for height in [-0.002, 0.004, -0.002, 0.004]:
		await touch(spot(start), height)
	expect(pointer.is_pressing() and clicks.count == 0, "a press with no click yet")
	await touch(spot(start), 0.02)
	expect_eq([clicks.count, controller.pulses.size()], [1, 1], "clicks and pulses")


func test_a_jab_right_through_clicks_once_and_coming_back_does_not():
	for height in [0.1, -0.1, -0.01, 0.1]:
		await touch(spot(start), height)
	expect_eq(clicks.count, 1, "clicks")


func test_a_finger_from_behind_or_the_side_or_with_poke_off_presses_nothing():
	var presses = watch(pointer.panel_pressed)
	await touch(spot(start), -0.01)
	await touch(PLACE + Vector3.LEFT * 0.4, 0.02)
	await touch(PLACE + Vector3.LEFT * 0.4, -0.01)
	await touch(spot(start), -0.01)
	await touch(spot(start), 0.02)
	pointer.poke = false
	await touch(spot(start), -0.01)
	expect_eq(presses.count, 0, "presses")


func test_it_drags_a_slider_on_a_scaled_panel():
	panel.scale = Vector3.ONE * 0.4
	await touch(spot(volume, 0.2), 0.02)
	await touch(spot(volume, 0.2), -0.005)
	await touch(spot(volume, 0.8), 0.008)
	await touch(spot(volume, 0.8), 0.02)
	await touch(spot(volume, 0.4), 0.02)
	expect_near(volume.value, 80.0, 2.0)


func test_a_panel_that_comes_to_a_still_finger_is_pressed():
	await touch(spot(start), 0.03)
	for step in [0.04, -0.04]:
		panel.position.z += step
		await frames(2)
	expect_eq(clicks.count, 1, "clicks")


func test_the_trigger_adds_nothing_to_a_poke():
	await touch(spot(start), 0.02)
	await touch(spot(start), -0.005)
	await button(1.0)
	await button(0.0)
	expect_eq(clicks.count, 0, "clicks before the finger lifts")
	await touch(spot(start), 0.02)
	expect_eq(clicks.count, 1, "clicks")
	expect_requests([])


func test_taking_the_frame_mid_poke_clicks_nothing():
	var frame = await add_item(PLACE + Vector3.BACK, {}, {size = Vector3(0.7, 0.5, 0.04)})
	await add_menu(frame)
	await touch(spot(start), 0.02)
	await touch(spot(start), -0.005)
	expect(pointer.is_pressing(), "a press")
	await squeeze()
	expect_held(frame, right)
	await squeeze(0.0)
	await touch(spot(start), 0.02)
	expect_eq(clicks.count, 0, "clicks")


func test_a_panel_behind_a_wall_cannot_be_poked():
	await add_wall(PLACE + Vector3.BACK * 0.1)
	for height in [0.03, -0.01, 0.03]:
		await touch(spot(start), height)
	expect_eq(clicks.count, 0, "clicks")


func test_a_bare_hand_pokes_with_its_index_finger_and_clicks_by_pinching():
	var to_tip = Controller.RIGHT_HANDSHAKE * Vector3(0.02, 0.115, 0)
	for height in [0.03, -0.005, 0.03]:
		controller.move(spot(start) + Vector3.BACK * height - to_tip)
		controller.show_fingers()
		await frames(3)
	expect_eq(clicks.count, 1, "clicks by poking")
	controller.move(spot(start) + Vector3.BACK * 0.5)
	for pinch in [0.0, 1.0, 0.0]:
		controller.show_fingers(0.0, pinch)
		await frames(3)
	expect_eq(clicks.count, 2, "clicks")
