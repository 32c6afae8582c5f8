extends "recipe_case.gd"

var rig: XROrigin3D


func before_each():
	await super()
	headset = _add_tracker(XRPositionalTracker.new(), &"head", HEAD)
	left = _add_tracker(XRControllerTracker.new(), &"left_hand", Vector3(-0.3, 1.2, -0.2))
	right = _add_tracker(XRControllerTracker.new(), &"right_hand", Vector3(0.3, 1.2, -0.2))
	rig = await build()
	var controller = stage.local.id
	stage.call_on(rig, func(copy): copy.set_multiplayer_authority(controller))
	await settle()


func test_each_hand_grabs_and_one_throws():
	var small = {size = Vector3.ONE * 0.1}
	var near = await add_crate(Vector3(0.3, 1.2, -0.3), small)
	var far = await add_crate(Vector3(-0.3, 1.2, -2), small)
	await squeeze(right)
	await squeeze(left)
	expect_held(near, part("RightHand"))
	expect_held(far, part("LeftHand"))
	await during(0.2, func(time): move(right, Vector3(0.3, 1.2, -0.2 - 3.0 * time)))
	await squeeze(right, 0.0)
	expect_less(server(near).linear_velocity.z, -1.5, "the throw")
