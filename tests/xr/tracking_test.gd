extends "xr_case.gd"
## Lost tracking, the headset's own menu and recentring never throw.

const TRACKING_LOST := InteractionSystem.RELEASE_TRACKING_LOST


func test_a_loss_of_a_fifth_of_a_second_keeps_the_item():
	var ball = await hold_ball()
	await _lose_for(0.2)
	await seconds(0.3)
	expect_held(ball, right)
	expect_requests([])
	await squeeze(0.0)
	expect_dropped(endings, InteractionSystem.RELEASE_RELEASED)


func test_a_loss_of_three_tenths_drops_it_and_the_closed_grip_does_not_take_it_back():
	var ball = await hold_ball()
	await swing(Vector3.UP * 2.0)
	await _lose_for(0.3)
	await settle()
	expect_dropped(endings, TRACKING_LOST)
	expect_eq(right.get_focused_target(), ball, "focus")
	expect_requests([])
	await squeeze(0.0)
	await squeeze()
	expect_held(ball, right)


func test_buttons_that_wake_up_after_the_pose_change_nothing():
	var ball = await hold_ball()
	await pull_trigger()
	var uses = watch(server(ball).manipulation.used)
	controller.lose()
	await seconds(0.1)
	controller.regain()
	await frames(3)
	controller.trigger(1.0)
	await squeeze()
	expect_held(ball, right)
	expect_eq([endings.count, uses.count], [0, 0], "endings and uses")


func test_a_grip_that_opened_unseen_drops_with_no_throw():
	await hold_ball()
	controller.lose()
	await seconds(0.1)
	await swing(Vector3.UP * 2.0)
	await settle()
	expect_dropped(endings, TRACKING_LOST)


func test_a_squeeze_that_began_unseen_takes_nothing():
	var ball = await add_ball()
	controller.lose()
	await squeeze()
	expect(not server(right).has_valid_tracking(), "the server to know of the loss")
	expect(left.has_valid_tracking(), "the other hand to be tracked")
	controller.regain()
	await settle()
	expect_requests([])
	expect_free(ball)


func test_an_estimated_pose_counts_unless_that_is_turned_off():
	var ball = await hold_ball()
	controller.move(RIGHT_REST, XRPose.XR_TRACKING_CONFIDENCE_LOW)
	await seconds(0.4)
	expect_held(ball, right)
	input.accept_low_confidence = false
	await _outlast_the_grace()
	expect_dropped(endings, TRACKING_LOST)


func test_a_pose_with_no_confidence_is_a_loss():
	await hold_ball()
	controller.move(RIGHT_REST, XRPose.XR_TRACKING_CONFIDENCE_NONE)
	await _outlast_the_grace()
	expect_dropped(endings, TRACKING_LOST)


func test_a_controller_that_is_switched_off_drops_a_toggled_item():
	input.hold_to_carry = false
	await hold_ball()
	controller.unplug()
	await _outlast_the_grace()
	expect_dropped(endings, TRACKING_LOST)


func test_the_headsets_menu_drops_with_no_throw():
	var ball = await hold_ball()
	await swing(Vector3.UP * 2.0)
	headset.announce(&"session_visible")
	controller.grip(0.0)
	await _outlast_the_grace()
	expect_dropped(endings, TRACKING_LOST)
	await squeeze()
	headset.announce(&"session_focussed")
	await settle()
	expect_requests([])
	await squeeze(0.0)
	await squeeze()
	expect_held(ball, right)


func test_a_game_that_pauses_under_the_headsets_menu_keeps_the_item():
	var ball = await hold_ball()
	headset.announce(&"session_visible")
	get_tree().paused = true
	controller.lose()
	await seconds(0.4)
	headset.announce(&"session_focussed")
	get_tree().paused = false
	controller.regain()
	await squeeze()
	expect_held(ball, right)


func test_a_grip_that_opened_in_a_pause_drops_afterwards():
	await hold_ball()
	await swing(Vector3.UP * 2.0)
	get_tree().paused = true
	await squeeze(0.0)
	get_tree().paused = false
	await _outlast_the_grace()
	expect_dropped(endings, TRACKING_LOST)


func test_recentring_brings_a_physics_item_along():
	var ball = await hold_ball({movement = PHYSICS})
	headset.announce(&"pose_recentered")
	await frames(3)
	controller.move(RIGHT_REST + Vector3(0.3, 0, -0.2))
	await settle()
	expect_held(ball, right)
	expect_posed(ball, controller.pose.origin, 0.01)
	await seconds(0.4)
	await swing(Vector3.UP * 2.0)
	await squeeze(0.0)
	expect_near(endings.last("linear"), Vector3.UP * 2.0, 0.1, "a later throw")


func test_a_release_as_the_play_area_jumps_is_no_throw():
	await hold_ball()
	XRServer.reference_frame_changed.emit()
	await swing(Vector3.UP * 6.0, 2.0 * TICK)
	await squeeze(0.0)
	expect_dropped(endings, InteractionSystem.RELEASE_RECENTERED)


func test_recentring_lets_go_of_a_handle_before_it_is_wrenched():
	var linear = {constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 1}
	var drawer = await hold_ball(linear)
	headset.announce(&"pose_recentered")
	controller.move(RIGHT_REST + Vector3.FORWARD * 0.2)
	await settle()
	expect_dropped(endings, InteractionSystem.RELEASE_RECENTERED)
	expect_near(server(drawer).manipulation.get_handle_value(), 0.0)


func test_a_hand_behind_a_wall_does_not_disturb_the_other_hands_grip():
	var ball = await hold_ball()
	await add_wall(Vector3(-0.7, 1.2, -0.9), {size = Vector3(1.2, 2, 0.02)})
	var hidden = await add_item(Vector3(-0.5, 1.2, -1.3), {}, {size = SMALL})
	var refusals = watch(left.action_completed)
	headset.left.move(hidden.position)
	await squeeze(1.0, headset.left)
	# For longer than the server waits for a silent hand.
	await swing(Vector3.UP * 0.2, 1.0)
	await settle()
	expect_eq(refusals.all("accepted"), [false], "the hidden hand's answers")
	expect_held(ball, right)
	expect_posed(ball, controller.pose.origin)
	await swing(Vector3.UP * 2.0)
	await squeeze(0.0)
	expect_near(endings.last("linear"), Vector3.UP * 2.0, 0.1, "throw")


func _lose_for(duration):
	controller.lose()
	await seconds(duration)
	controller.regain()
	controller.grip(1.0)


func _outlast_the_grace():
	await seconds(right.tracking_loss_grace)
	await settle()
