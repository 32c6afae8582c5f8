extends "player_case.gd"
## Teleports and snap turns by thumbstick.

## Where a level arc from the right hand comes down.
const LANDING := Vector3(0.3, 0, -4.6)

var arc: Node3D


func variants():
	return [{mode = "offline"}]


func before_each():
	await super()
	arc = player.get_node("Arc")


func test_it_goes_where_the_arc_ends_when_the_stick_is_let_go():
	var jumps = watch(player.teleported)
	await tilt(right, FORWARD)
	expect(arc.visible and arc.is_valid, "a valid arc")
	expect_near(arc.end, LANDING, 0.02, "its end")
	expect_eq(jumps.count, 0, "teleports while aiming")
	await tilt(right, Vector2.ZERO)
	expect_near(player.head.global_transform, Transform3D(Basis(), LANDING + HEAD), 0.02)
	expect_eq([jumps.count, arc.visible], [1, false])


func test_it_lands_on_a_ramp_and_a_platform():
	await add_wall(LANDING, {size = Vector3(3, 0.1, 3), rotation = Vector3(0.5, 0, 0)})
	await flick(right, FORWARD)
	expect_less(player.position.z, -4.0, "on the ramp")
	await add_wall(Vector3(10, 0.25, -4), {size = Vector3(3, 0.5, 3)})
	player.teleport_to(Transform3D(Basis(), Vector3(10, 0, 0)))
	await flick(right, FORWARD)
	expect_near(player.position.y, 0.5, 0.01, "on the platform")


func test_a_wall_is_no_floor():
	await add_wall(Vector3(0.3, 1, -2))
	await _expect_refusal()


func test_a_steep_slope_is_no_floor():
	await add_wall(LANDING, {size = Vector3(3, 0.1, 3), rotation = Vector3(1, 0, 0)})
	await _expect_refusal()


func test_a_loose_item_is_no_floor():
	await add_crate(LANDING + Vector3(0, 0.06, 0), {size = Vector3(2, 0.1, 2)})
	await _expect_refusal()


func test_the_body_must_fit():
	await add_wall(LANDING + Vector3(0, 1.3, 0), {size = Vector3(1, 0.1, 1)})
	await _expect_refusal()


func test_the_floor_must_be_on_a_chosen_layer():
	player.teleport_floor_mask = 2
	await _expect_refusal()


func test_a_hand_through_a_wall_does_not_lead_the_way():
	await add_wall(Vector3(0, 1, -0.4))
	await _expect_refusal()


func test_losing_the_hand_or_a_pause_gives_up():
	await tilt(right, FORWARD)
	right.invalidate_pose(&"default")
	await tilt(right, Vector2.ZERO)
	move(right, RIGHT)
	await frames(2)
	await tilt(right, FORWARD)
	expect(arc.visible, "a second arc")
	get_tree().paused = true
	await tilt(right, Vector2.ZERO)
	get_tree().paused = false
	await frames(2)
	expect_near(player.position, Vector3.ZERO, 0.005)


func test_one_push_is_one_turn_about_the_head():
	await walk(HEAD + Vector3(0.08, 0, 0), 0.05)
	var head = player.head.global_position
	for direction in [Vector2.RIGHT, Vector2(0.5, 0), Vector2.RIGHT, Vector2.ZERO]:
		await tilt(right, direction)
	expect_near(player.head.global_transform, Transform3D(Basis(Vector3.UP, -PI / 4.0), head))
	await flick(left, Vector2.LEFT)
	expect_near(player.head.global_transform, Transform3D(Basis(), head))


func test_a_stick_that_rolls_sideways_while_aiming_does_not_turn():
	await tilt(right, FORWARD)
	await flick(right, Vector2.RIGHT)
	expect_near(player.transform, Transform3D(Basis(), LANDING), 0.02)


func test_each_can_be_turned_off():
	player.teleport_enabled = false
	player.snap_turn_angle = 0.0
	var jumps = watch(player.teleported)
	await flick(right, FORWARD)
	await flick(right, Vector2.LEFT)
	expect_eq(jumps.count, 0)


func test_teleport_to_faces_the_head_however_it_is_turned():
	move(headset, HEAD + Vector3(0.05, 0, 0), Vector3(-0.7, 2, 0))
	player.teleport_to(Transform3D(Basis.from_euler(Vector3(0.4, 1, 0)), Vector3(3, 0, 4)))
	await frames(2)
	var facing = Basis.from_euler(Vector3(-0.7, 1, 0))
	expect_near(player.head.global_transform, Transform3D(facing, Vector3(3, 1.6, 4)), 0.005)
	expect_near(player.torso.global_rotation, Vector3(0, 1, 0), 0.001, "torso")


func _expect_refusal():
	await tilt(right, FORWARD)
	expect(arc.visible and not arc.is_valid, "an invalid arc")
	await tilt(right, Vector2.ZERO)
	expect_near(player.position, Vector3.ZERO, 0.005)
