extends "player_case.gd"
## The player stays in place, and keeps its proportions, whatever happens to the play area.

const NO_CONFIDENCE := XRPose.XR_TRACKING_CONFIDENCE_NONE


func variants():
	return [{mode = "offline"}]


func after_each():
	XRServer.world_scale = 1.0
	super()


func test_a_head_with_no_confidence_is_not_taken_for_the_real_one():
	player.free()
	remove_trackers()
	add_trackers()
	var placeholder = Transform3D(Basis(), Vector3(0, 1.5, 0))
	headset.set_pose(&"default", placeholder, Vector3.ZERO, Vector3.ZERO, NO_CONFIDENCE)
	await add_vr_player()
	move(headset, Vector3(0.3, 1.7, 0.2))
	await frames(3)
	expect_near(player.head.global_position, Vector3(0, 1.7, 0), 0.01, "head")
	expect_near(player.position, Vector3.ZERO, 0.01, "body")


func test_recentring_leaves_the_body_on_its_ledge():
	await add_wall(Vector3(1, 0.5, 1), {size = Vector3.ONE})
	# How far the head is from the new centre, and whether the runtime says that it recentres.
	for case in [[Vector3(1, 0, 1), true], [Vector3(0.2, 0, 0), true], [Vector3(1, 0, 1), false]]:
		await walk(HEAD + case[0])
		player.teleport_to(Transform3D(Basis(), Vector3.ONE))
		if case[1]:
			XRServer.find_interface("OpenXR").emit_signal(&"pose_recentered")
		await frames(4)
		move(headset, HEAD)
		await seconds(0.3)
		expect_near(player.position, Vector3.ONE, 0.01, "body")
		expect_near(player.head.global_position, Vector3.ONE + HEAD, 0.01, "head")


func test_the_body_and_what_is_on_it_follow_the_world_scale():
	await walk(Vector3(0.5, 1.6, 0))
	player.teleport_to(Transform3D.IDENTITY)
	for size in [0.1, 10.0, 1.0]:
		await _rescale(size, Vector3(0.5, 0, 0))
		var capsule = player.get_node("Shape").shape
		expect_near(player.position, Vector3.ZERO, 0.01 * maxf(size, 1.0), "body")
		expect_near(player.head.global_position / size, HEAD, 0.02, "head")
		expect_near(capsule.radius / size, 0.2, 0.001, "radius")
		expect_near(capsule.height / size, 1.72, 0.06, "height")
		expect_near(player.torso.position.y / size, 1.0, 0.01, "waist")
		expect_near(player.head.near / size, 0.03, 0.001, "near plane")
		expect_near(hand.get_node("InteractionPointer").position.z / size, -0.1, 0.001, "pointer")
		expect_near(hand.get_node("Hint").pixel_size / size, 0.0004, 0.00001, "hint")
		var skull = player.get_node("Avatar/Head/Skull")
		expect_near(skull.global_basis.z.length() / size, 1.0, 0.001, "the avatar's head")


func test_at_any_scale_it_leans_takes_and_teleports_alike():
	for size in [0.1, 10.0]:
		await _rescale(size)
		await seconds(0.5)
		player.teleport_to(Transform3D.IDENTITY)
		var table = await add_wall(Vector3(0, 0.4, -1) * size, {size = Vector3(2, 0.8, 1) * size})
		await walk(Vector3(0, 1.6, -1.5))
		expect_near(player.head.global_position.z / size, -0.8, 0.02, "head, held back")
		table.free()
		await walk(HEAD)
		player.teleport_to(Transform3D.IDENTITY)
		var item = await add_crate(hand.global_position, {size = Vector3.ONE * 0.1 * size})
		right.set_input(&"grip", 1.0)
		await settle()
		expect_held(item)
		await flick(right, FORWARD)
		expect_near(player.position.z / size, -4.6, 0.1, "the end of the arc")
		right.set_input(&"grip", 0.0)
		await settle()
		item.free()


func test_at_any_scale_a_finger_pokes_and_a_ray_reaches_a_panel():
	var pointer = hand.get_node("InteractionPointer")
	for size in [0.1, 10.0]:
		await _rescale(size)
		var panel = InteractionPanel.new()
		panel.size = Vector2.ONE * 0.4 * size
		panel.pixels_per_metre = 100.0 / size
		stage.local.level.add_child(panel)
		for distance in [6.0, 4.0, 0.02]:
			panel.position = pointer.global_position + Vector3.FORWARD * distance * size
			await frames(3)
			expect_eq(pointer.get_panel(), panel if distance < 5.0 else null, "panel")
		for step in [[0.05, true], [0.015, true], [0.0, false]]:
			move(right, RIGHT + Vector3.FORWARD * step[0])
			await frames(3)
			expect_eq(pointer.is_pressing(), step[1], "pressing at %s" % step[0])
		panel.free()


func test_the_emulator_follows_the_world_scale():
	remove_trackers()
	XRServer.world_scale = 4.0
	await frames(6)
	expect(player.emulator.is_running(), "the emulator to run")
	expect_near(player.head.global_position, HEAD * 4.0, 0.02, "head")
	expect_near(hand.global_position, Vector3(0.17, 1.4, -0.5) * 4.0, 0.02, "hand")


# A runtime gives new poses in each frame.
func _rescale(size, offset := Vector3.ZERO):
	player.origin.world_scale = size
	await frames(2)
	move(headset, HEAD + offset)
	move(left, LEFT + offset)
	move(right, RIGHT + offset)
	await frames(4)
