extends PlayCase
## Which poses the server believes, and what a hand can do from one that it does not.

const INVALID_POSE := InteractionSystem.REJECT_INVALID_POSE
const HALFWAY := Vector3(0, 1.5, -0.6)
const TOO_FAR := Vector3(0, 0, -6)


func test_an_untracked_hand_is_refused():
	var crate = await add_crate()
	hand.set_tracking_valid(false)
	expect_answer(await grab(crate), INVALID_POSE)
	for copy in copies(hand):
		expect(not copy.has_valid_tracking(), "%s to be untracked" % copy.get_path())


func test_a_hand_too_far_from_its_pawn_is_refused():
	var crate = await add_crate(AHEAD + TOO_FAR)
	hand.position = TOO_FAR
	expect_answer(await grab(crate), INVALID_POSE)
	server(hand).max_origin_distance_override = 7.0
	expect_answer(await grab(crate), ACCEPTED)


func test_a_hand_hidden_from_its_eyes_is_refused():
	var crate = await add_crate()
	await add_wall(HALFWAY)
	hand.position.z = -1.0
	expect_answer(await grab(crate), INVALID_POSE)


func test_eyes_pushed_through_a_wall_are_refused():
	var crate = await add_crate()
	await add_wall(HALFWAY)
	pawn.camera.position.z = -1.0
	expect_answer(await grab(crate), INVALID_POSE)


func test_the_eyes_can_be_named():
	var crate = await add_crate()
	await add_wall(Vector3(0, 1.5, -0.6), {size = Vector3(0.2, 0.2, 0.02)})
	var periscope = stage.place(func(): return Node3D.new(), pawn, {position = Vector3(0, 2.5, 0)})
	hand.position.z = -1.0
	expect_answer(await grab(crate), INVALID_POSE)
	for copy in copies(hand):
		copy.eyes = stage.copy(periscope, stage.machine_of(copy))
	expect_answer(await grab(crate), ACCEPTED)


func test_the_pawn_can_be_named():
	var crate = await add_crate()
	var distant = await add(func(): return Node3D.new(), Vector3(20, 0, 0))
	for copy in copies(hand):
		copy.pawn = stage.copy(distant, stage.machine_of(copy))
	await settle()
	expect_answer(await grab(crate), INVALID_POSE)


func test_refused_poses_are_not_silence():
	var crate = await hold_crate()
	hand.position = TOO_FAR
	await seconds(2.0)
	expect_held(crate)
	expect_answer(await ask(hand.request_interaction), INVALID_POSE)
	hand.position = Vector3(0.5, 0, 0)
	await settle()
	expect_everywhere_at(crate, AHEAD + Vector3(0.5, 0, 0))


func test_a_release_from_a_refused_pose_drops_at_the_last_good_one():
	var crate = await hold_crate()
	var endings = watch(server(crate).manipulation.grip_ended)
	hand.position = TOO_FAR
	await settle()
	expect_answer(await throw(Vector3(0, 0, -10)), ACCEPTED)
	expect_dropped(endings, InteractionSystem.RELEASE_CANCELLED)
	expect_everywhere_at(crate, AHEAD)


func test_a_release_from_an_untracked_hand_drops():
	var crate = await hold_crate()
	var endings = watch(server(crate).manipulation.grip_ended)
	hand.set_tracking_valid(false)
	expect_answer(await throw(Vector3(0, 0, -10)), ACCEPTED)
	expect_dropped(endings, InteractionSystem.RELEASE_TRACKING_LOST)


func test_one_refused_hand_does_not_hold_up_the_other():
	var stray = await add_near_hand(Vector3(0.4, 1, -0.4))
	var crate = await hold_crate()
	stray.position = TOO_FAR
	pawn.aim_at(ASIDE)
	await seconds(1.0)
	expect_everywhere_at(crate, ASIDE)
	var endings = watch(server(crate).manipulation.grip_ended)
	await throw(Vector3.LEFT)
	expect_near(endings.last("linear"), Vector3.LEFT, 0.01)
