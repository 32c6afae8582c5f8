extends "furnished_player_case.gd"
## Smooth walking and turning on the thumbsticks.


func variants():
	return [{mode = "client"}]


func test_the_left_stick_walks_where_the_head_faces_and_no_longer_teleports():
	player.stick_walk_speed = 2.0
	var jumps = watch(player.teleported)
	move(headset, HEAD, Vector3(-0.5, PI / 2.0, 0))
	await tilt(left, Vector2(0.1, 0.1))
	expect_near(player.position.slide(Vector3.UP), Vector3.ZERO, 0.001, "in the dead zone")
	for case in [[FORWARD, Vector3(-2, 0, 0)], [Vector2.RIGHT * 0.6, Vector3(0, 0, -1)]]:
		await tilt(left, case[0])
		expect_near(player.velocity, case[1], 0.01, "velocity")
		await tilt(left, Vector2.ZERO)
	await flick(left, Vector2.RIGHT)
	expect_eq(jumps.count, 0, "teleports and snap turns")
	await flick(right, FORWARD)
	await flick(right, Vector2.LEFT)
	expect_eq(jumps.count, 2, "those of the right stick")


func test_the_right_stick_turns_about_the_head_and_still_teleports():
	player.stick_turn_speed = PI / 2.0
	var jumps = watch(player.teleported)
	await walk(HEAD + Vector3(0.08, 0, 0))
	var eyes = player.head.global_position
	right.set_input(&"primary", Vector2.RIGHT)
	await seconds(0.5)
	await tilt(right, Vector2.ZERO)
	expect_near(player.head.global_rotation.y, -PI / 4.0, 0.03, "heading")
	expect_near(player.head.global_position, eyes, 0.002, "head")
	expect_eq(jumps.count, 0, "snap turns")
	await flick(right, FORWARD)
	expect_eq(jumps.count, 1, "teleports")


func test_an_item_stays_in_the_hand_and_is_thrown_with_the_walk():
	Stage.apply(player, {stick_walk_speed = 2.0, stick_turn_speed = PI / 2.0})
	var item = await take_item()
	var grip = in_palm(item)
	var endings = watch(server(item).manipulation.grip_ended)
	left.set_input(&"primary", FORWARD)
	right.set_input(&"primary", Vector2.LEFT)
	var worst = {off = 0.0}
	await reach(right, RIGHT, 0.5, func(): worst.off = maxf(worst.off, gap(in_palm(item), grip)))
	expect_less(worst.off, 0.001, "off the palm")
	right.set_input(&"primary", Vector2.ZERO)
	await seconds(0.2)
	await reach(right, RIGHT + Vector3.UP * 0.6, 0.2)
	right.set_input(&"grip", 0.0)
	await reach(right, RIGHT + Vector3.UP * 0.9, 0.1)
	var expected = player.velocity + Vector3.UP * 3.0
	await settle()
	expect_near(endings.last("linear"), expected, 0.2, "the throw")
