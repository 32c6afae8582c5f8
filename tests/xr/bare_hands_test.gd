extends "xr_case.gd"
## A tracked hand's fist is the grip, and its pinch is the trigger.

const TOUCH := "/interaction_profiles/oculus/touch_controller"


func variants():
	return [{mode = "offline"}]


func test_a_fist_of_any_size_takes_and_an_open_hand_lets_go():
	var ball = await add_ball()
	for hand_scale in [0.7, 1.2]:
		await _gesture(0.3, 0.0, hand_scale)
		expect_empty(right)
		await _gesture(1.0, 0.0, hand_scale)
		await _gesture(0.6, 0.0, hand_scale)
		expect_held(ball, right)
		await _gesture(0.1, 0.0, hand_scale)
		expect_free(ball)
	expect_eq(answers.all("accepted"), [true, true, true, true], "answers")


func test_a_pinch_takes_what_has_no_use_and_uses_what_has():
	var ball = await add_ball()
	await _gesture()
	await _gesture(0.0, 1.0)
	expect_held(ball, right)
	await _gesture()
	expect_free(ball)
	server(ball).free()
	var gadget = await add_gadget(RIGHT_REST, {size = SMALL})
	var uses = watch(server(gadget).interactable.interacted)
	await _gesture(0.0, 1.0)
	expect_eq(uses.count, 1, "uses")
	expect_empty(right)


func test_a_closing_fist_is_no_pinch_but_a_later_pinch_uses_the_item():
	var ball = await add_ball()
	var uses = watch(server(ball).manipulation.used)
	await _gesture()
	controller.show_fingers(1.0)
	await frames(6)
	await _gesture(1.0, 1.0)
	expect_eq(uses.count, 0, "uses")
	await _gesture(1.0)
	await _gesture(1.0, 1.0)
	expect_eq(uses.count, 1, "uses")


func test_a_pinch_that_closes_into_a_fist_keeps_the_item():
	var ball = await add_ball()
	for gesture in [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]:
		await _gesture(gesture[0], gesture[1])
	expect_held(ball, right)
	await _gesture()
	expect_dropped(endings, InteractionSystem.RELEASE_RELEASED)


func test_a_hand_with_no_controller_pose_follows_its_palm():
	var pose = Transform3D(Basis.from_euler(Vector3(0.3, 0.5, -0.2)), Vector3(0.2, 1.3, -0.7))
	origin.rotation.y = 0.4
	configure(right, {palm_offset = Transform3D(Basis(), Vector3(0, -0.02, 0.05))})
	for side in [headset.left, headset.right]:
		side.lose()
		side.pose = pose
		side.show_fingers()
	await frames(2)
	expect_near(left.get_grip_transform(), origin.global_transform * pose)
	expect_near(right.get_grip_transform(), origin.global_transform * pose)
	var ball = await add_ball(origin.global_transform * pose.origin)
	await _gesture(1.0)
	expect_held(ball, right)


func test_a_hand_that_goes_out_of_sight_has_the_same_grace():
	controller.tracker.profile = "/interaction_profiles/ext/hand_interaction_ext"
	var ball = await add_ball()
	await _gesture()
	await _gesture(1.0)
	controller.joints.has_tracking_data = false
	await seconds(0.2)
	await _gesture(1.0)
	expect_held(ball, right)
	controller.joints.set_hand_joint_flags(XRHandTracker.HAND_JOINT_RING_FINGER_TIP, 0)
	await seconds(0.3)
	await _gesture(1.0)
	expect_dropped(endings, InteractionSystem.RELEASE_TRACKING_LOST)
	expect_empty(right)


func test_joints_round_a_controller_are_not_gestures():
	var ball = await add_ball()
	controller.tracker.profile = TOUCH
	await _expect_gestures_ignored()
	controller.tracker.profile = ""
	controller.joints.hand_tracking_source = XRHandTracker.HAND_TRACKING_SOURCE_CONTROLLER
	await _expect_gestures_ignored()
	controller.joints.hand_tracking_source = XRHandTracker.HAND_TRACKING_SOURCE_UNOBSTRUCTED
	input.hand_tracking = false
	await _expect_gestures_ignored()
	await squeeze()
	expect_held(ball, right)


func test_picking_a_controller_up_again_ends_the_gestures():
	controller.joints.hand_tracking_source = XRHandTracker.HAND_TRACKING_SOURCE_UNOBSTRUCTED
	var ball = await add_ball()
	await _gesture()
	controller.joints.has_tracking_data = false
	controller.tracker.profile = TOUCH
	await frames(2)
	await squeeze()
	expect_held(ball, right)


func _gesture(fist := 0.0, pinch := 0.0, hand_scale := 1.0):
	controller.show_fingers(fist, pinch, hand_scale)
	await settle()


func _expect_gestures_ignored():
	await _gesture()
	await _gesture(1.0, 1.0)
	expect_requests([])
