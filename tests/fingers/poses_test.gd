extends "fingers_case.gd"
## Fingers from a controller, a tracked hand and a grip point's pose, on any rig and every peer.

const OtherRig := preload("other_rig.gd")

## The angle of a finger's middle joint in a fist.
const FIST := 1.7


func test_the_fingers_follow_the_touch_sensors():
	await squeeze()
	var closed_thumb = read(hand).bend("Thumb")
	right.set_input(&"trigger_touch", true)
	right.set_input(&"ax_touch", true)
	await settle()
	for copy in copies(hand):
		expect_near(read(copy).bend("Index"), 0.35 * FIST, 0.02, "on the trigger")
		expect_near(read(copy).bend("Thumb"), closed_thumb, 0.02, "on a button")
	right.set_input(&"trigger_touch", false)
	right.set_input(&"ax_touch", false)
	await settle()
	for copy in copies(hand):
		expect_less(read(copy).bend("Index"), 0.15, "pointing")
		expect_less(read(copy).bend("Thumb"), 0.05, "thumb up")


func test_a_tracked_hand_is_shown_as_its_joints_are():
	# A second rig in a known pose stands in for the player's own hand.
	var pose = _make_pose([0.5, 0.1, 0.3, 0.45, 0.2])
	Stage.apply(pose, {thumb_spread = -0.4, index_spread = 0.7, little_spread = -0.6})
	var puppet = await add_near_hand(Vector3.UP, {hand = InteractionSystem.HAND_LEFT})
	var real = read(stage.place(_make_body.bind(null), puppet))
	real.pattern = "Left%s%s"
	puppet.set_finger_pose(pose)
	await seconds(0.15)
	var joints = _track(real)
	await settle()
	for copy in copies(player.left_hand):
		for property in ["thumb_curl", "index_curl", "middle_curl", "ring_curl", "little_curl"]:
			expect_near(copy.get_finger_pose().get(property), pose.get(property), 0.03, property)
		for property in ["thumb_spread", "index_spread", "middle_spread", "little_spread"]:
			expect_near(copy.get_finger_pose().get(property), pose.get(property), 0.15, property)
		expect_near(read(copy).bend("Ring"), real.bend("Ring"), 0.05, "ring finger")
	XRServer.remove_tracker(joints)


func test_a_grip_points_pose_fits_a_whole_body_and_follows_the_trigger():
	var curls = [0.4, 0.3, 0.6, 0.7, 0.8]
	var body = stage.place(_make_body.bind(hand.get_path().slice(-3)), player)
	var item = await add_item(
		make_shape("can"), Transform3D.IDENTITY, {hand_pose = _make_pose(curls)}
	)
	copies(body).map(read)
	await squeeze()
	for machine in stage.get_audience():
		var stock = read(stage.copy(hand, machine))
		var other = read(stage.copy(body, machine))
		for finger in Reading.FINGERS:
			expect_near(other.bend(finger), stock.bend(finger), 0.01, finger)
			expect_near(other.tip(finger), stock.tip(finger), 0.02, finger)
		expect_near(stock.bend("Ring"), curls[3] * FIST, 0.01, "ring finger")
		var wrist = stock.bone("RightHand").origin * stage.copy(item, machine).global_transform
		expect_near(wrist, Vector3(0.0275, 0.0005, 0.078), 0.001, "on the point")
		for bone in ["RightLowerArm", "LeftHand", "LeftIndexDistal"]:
			var rest = other.skeleton.get_bone_global_rest(other.skeleton.find_bone(bone))
			expect_near(other.bone(bone).origin, other.skeleton.to_global(rest.origin), 0.001, bone)
	right.set_input(&"trigger", 0.5)
	await settle()
	for copy in copies(hand):
		expect_near(read(copy).bend("Index"), (curls[1] + 0.1) * FIST, 0.02, "pulling")


func test_the_fingers_ease_shut():
	var bends = [read(hand).bend("Middle")]
	right.set_input(&"grip", 1.0)
	for frame in 8:
		await frames()
		bends.append(read(hand).bend("Middle"))
		expect_less(bends[-1] - bends[-2], FIST / 4.0, "a frame's step")
	expect_near(bends[-1], FIST, 0.01)


func test_a_rig_that_lacks_a_bone_gets_one_error():
	var skeleton = _make_body(null)
	skeleton.set_bone_name(skeleton.find_bone("RightRingDistal"), "Ring")
	expect_error("lacks the bones RightRingDistal.")
	hand.add_child(skeleton)
	await frames(5)
	expect_error("needs a GripPoint")
	expect_eq(skeleton.get_child(0).fit_grip(null), {})


func test_a_rig_that_loses_its_bones_gets_one_error():
	var skeleton = _make_body(null)
	hand.add_child(skeleton)
	await frames(3)
	expect_error("lacks the bones RightHand, ")
	skeleton.clear_bones()
	await frames(5)
	expect_eq(skeleton.get_bone_count(), 0)


func test_a_modifier_with_no_hand_gets_one_error_and_outlives_its_hand():
	var skeleton = _make_body(null)
	expect_error("no hand to show")
	stage.local.level.add_child(skeleton)
	await frames(3)
	var spare = await add_near_hand(Vector3.UP)
	skeleton.get_child(0).interactor = spare
	read(skeleton)
	await frames(3)
	expect_near(read(skeleton).joint("Middle", "Proximal"), spare.global_position, 0.05)
	stage.call_on(spare, func(copy): copy.free())
	await frames(3)


func _make_pose(curls):
	var pose = InteractionHandPose.new()
	for index in curls.size():
		pose.set(Reading.FINGERS[index].to_lower() + "_curl", curls[index])
	return pose


## A skeleton with both arms. [param hand_path] leads from its parent to the hand, or is null.
func _make_body(hand_path):
	var skeleton = Skeleton3D.new()
	OtherRig.add_arm(skeleton, true, "Left%s%s", "LeftHand")
	OtherRig.add_arm(skeleton, false, "Right%s%s", "RightHand")
	var modifier = InteractionHandModifier.new()
	skeleton.add_child(modifier)
	if hand_path:
		var choose = func(): modifier.interactor = skeleton.get_parent().get_node(hand_path)
		skeleton.ready.connect(choose)
	return skeleton


## Adds a tracker for a bare left hand with the joints of [param real].
func _track(real):
	var joints = XRHandTracker.new()
	joints.name = &"/user/hand_tracker/left"
	joints.hand = XRPositionalTracker.TRACKER_HAND_LEFT
	joints.hand_tracking_source = XRHandTracker.HAND_TRACKING_SOURCE_UNOBSTRUCTED
	joints.has_tracking_data = true
	var wrist = real.bone("LeftHand").origin
	var points = [wrist.lerp(real.joint("Middle", "Proximal"), 0.5), wrist]
	for finger in Reading.FINGERS:
		for part in ["Metacarpal", "Proximal", "Intermediate", "Distal"]:
			if finger != "Thumb" or part != "Intermediate":
				points.append(real.joint(finger, part))
		points.append(real.tip(finger))
	for joint in points.size():
		joints.set_hand_joint_transform(
			joint, Transform3D(Basis.IDENTITY, points[joint] - wrist + LEFT)
		)
		joints.set_hand_joint_flags(joint, XRHandTracker.HAND_JOINT_FLAG_POSITION_VALID)
	XRServer.add_tracker(joints)
	return joints
