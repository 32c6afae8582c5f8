extends "player_case.gd"
## The body follows the head through the room, as far as the level lets it.


class Extended:
	extends InteractionVRPlayer

	func _ready():
		teleport_to(Transform3D(Basis(), Vector3(4, 0, 0)))

	func _process(_delta):
		pass

	func _physics_process(_delta):
		pass

	func _can_teleport_to(point, _ground):
		return point.z > 0.0


func variants():
	return [{mode = "offline"}]


func test_it_follows_the_trackers_and_has_the_camera():
	expect(player.is_local(), "a local player")
	expect_eq(get_viewport().get_camera_3d(), player.head, "camera")
	expect(player.origin.current, "the current origin")
	expect(not get_viewport().use_xr, "no XR output without OpenXR")
	expect_near(player.head.global_position, HEAD, 0.005)
	expect_near(player.left_hand.global_position, LEFT, 0.005)
	expect_near(player.right_hand.global_position, RIGHT, 0.005)
	expect(not player.get_node("Avatar/Head").visible, "its own head to be hidden")


func test_the_body_follows_without_moving_the_view():
	await walk(Vector3(1, 1.6, -1))
	expect_near(player.head.global_position, Vector3(1, 1.6, -1), 0.005, "head")
	expect_near(player.position, Vector3(1, 0, -1), 0.105, "body")
	expect_near(hand.global_position, RIGHT, 0.005, "hand")


func test_the_head_leans_over_a_table():
	await add_wall(Vector3(0, 0.4, -1), {size = Vector3(2, 0.8, 1)})
	await walk(Vector3(0, 1.6, -0.7))
	expect_near(player.position.z, -0.3, 0.01, "body")
	expect_near(player.head.global_position.z, -0.7, 0.005, "head")
	await walk(Vector3(0, 1.6, -1.5))
	expect_near(player.head.global_position.z, -0.3 - player.max_lean, 0.01, "head, held back")


func test_the_head_stays_out_of_a_wall():
	await add_wall(Vector3(0, 1, -0.5))
	await walk(Vector3(0, 1.6, -1.5))
	expect_near(player.head.global_position.z, -0.37, 0.01, "head")


func test_and_out_of_a_shut_door_that_it_holds():
	var slides = {constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 1}
	var door = await add_wall(Vector3(0, 1, -0.5))
	var part = ManipulationNode.new()
	part.profile = ManipulationProfile.new()
	Stage.apply(part.profile, slides.merged({constraint_axis = Vector3.RIGHT}))
	door.add_child(part)
	move(right, Vector3(0.2, 1.2, -0.45))
	await settle()
	expect_answer(await grab(door), ACCEPTED)
	await walk(Vector3(0, 1.6, -1.5))
	expect_near(player.head.global_position.z, -0.37, 0.01, "head")


func test_it_ducks_under_a_beam_and_does_not_stand_up_into_it():
	await add_wall(Vector3(0, 1.5, -1), {size = Vector3(2, 0.4, 1)})
	await walk(Vector3(0, 1, 0), 0.1)
	await walk(Vector3(0, 1, -1))
	await walk(Vector3(0, 1.6, -1), 0.1)
	expect_near(player.position, Vector3(0, 0, -0.9), 0.02)


func test_it_falls_with_the_play_area():
	player.teleport_to(Transform3D(Basis(), Vector3(0, 0.4, 0)))
	await seconds(0.5)
	expect_near(player.head.global_position, HEAD, 0.01)


func test_walk_velocity_takes_the_play_area_along():
	player.walk_velocity = Vector3(2, 5, 0)
	await seconds(0.5)
	expect_near(player.head.global_position, HEAD + Vector3.RIGHT, 0.05)


func test_a_headset_that_starts_off_centre_starts_at_the_body():
	remove_trackers()
	add_trackers()
	move(headset, Vector3(2, 1.6, 1))
	await frames(3)
	expect_near(player.head.global_position, HEAD, 0.005)
	expect_near(player.position, Vector3.ZERO, 0.005)


func test_the_palm_is_at_the_grip_pose_and_points_as_the_aim_pose():
	move(right, RIGHT + Vector3(0, -0.03, 0.1), Vector3(1, 0, 0), &"grip")
	await frames(2)
	var palm = Transform3D(Basis(), RIGHT + Vector3(0, -0.03, 0.1))
	expect_near(hand.get_grip_transform(), palm, 0.005)


func test_the_torso_turns_only_after_the_neck_has():
	move(headset, HEAD, Vector3(-1.2, 0.6, 0))
	await frames(2)
	expect_near(player.torso.global_rotation.y, 0.0, 0.001, "after a glance")
	move(headset, HEAD, Vector3(0, 2, 0))
	await frames(2)
	expect_near(player.torso.global_rotation.y, 2.0 - PI / 4.0, 0.001, "after a turn")


func test_bad_values_change_nothing():
	expect_error("teleport_to", "finite")
	expect_error("snap_turn", "finite")
	expect_error("teleport_range")
	expect_error("walk_velocity")
	var before = player.transform
	player.teleport_to(Transform3D(Basis(), Vector3.INF))
	player.snap_turn(NAN)
	player.teleport_range = -1.0
	player.walk_velocity = Vector3.INF
	expect_eq([player.transform, player.teleport_range], [before, 7.0])
	expect_eq(player.walk_velocity, Vector3.ZERO)


func test_a_script_may_replace_the_callbacks_and_teleport_in_ready():
	player.free()
	player = PLAYER.instantiate()
	player.set_script(Extended)
	stage.local.level.add_child(player)
	await frames(2)
	await flick(right, FORWARD)
	expect_near(player.position, Vector3(4, 0, 0), 0.005, "after a forbidden teleport")
	move(right, RIGHT, Vector3(0, PI, 0))
	await flick(right, FORWARD)
	expect_more(player.position.z, 2.0, "after an allowed one")
