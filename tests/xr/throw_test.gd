extends "xr_case.gd"
## Opening the grip throws in the world's frame, however the play area is turned.

const SWING := Vector3(0.5, 1.0, -3.0)


func test_a_throw_follows_the_turned_play_area():
	var ball = await add_ball()
	var turns = [Vector3.ZERO, Vector3(0, PI / 2.0, 0), Vector3(0, PI, 0), Vector3(0.3, -2.2, 0.2)]
	for turn in turns:
		origin.rotation = turn
		await _take(ball)
		await _expect_throw()


func test_a_throw_follows_the_turned_pawn_and_play_area_together():
	var ball = await add_ball()
	pawn.rotation.y = 2.0
	origin.rotation.y = -0.7
	await _take(ball)
	await _expect_throw()


func test_a_snap_turn_throws_nothing_and_the_next_swing_goes_the_new_way():
	var ball = await add_ball()
	for turned in [origin, pawn]:
		await _take(ball)
		_snap(turned)
		await frames()
		await squeeze(0.0)
		expect_less(endings.last("linear").length(), 0.05, "speed after a turn")
		await _take(ball)
		_snap(turned)
		await _expect_throw()


func test_a_drop_to_the_floor_after_a_teleport_throws_nothing():
	var ball = await add_ball()
	await _take(ball)
	pawn.position += Vector3(1, 0.04, 0)
	await frames(2)
	pawn.position.y -= 0.04
	await frames()
	await squeeze(0.0)
	expect_less(endings.last("linear").length(), 0.05, "speed after landing")


func _snap(node):
	node.rotate_y(PI / 4.0)
	right.notify_teleported()


func _take(ball):
	controller.move(RIGHT_REST)
	server(ball).global_position = right.global_position
	server(ball).linear_velocity = Vector3.ZERO
	await settle()
	await squeeze()
	expect_held(ball, right)


func _expect_throw():
	await swing(SWING)
	await squeeze(0.0)
	expect_near(endings.last("linear"), origin.global_basis * SWING, 0.05, "throw")
