extends "hand_body_case.gd"
## Other shapes and sizes, and wrong ones.


func variants():
	return [{mode = "offline"}]


func test_it_takes_a_shape_and_the_world_scale_and_lets_go_of_a_freed_table():
	var ball = SphereShape3D.new()
	ball.radius = 0.08
	for case in [[0.1, null, HALF_WIDTH], [10.0, null, HALF_WIDTH], [2.0, ball, 0.08]]:
		var size = case[0]
		XRServer.world_scale = size
		configure(shown, {shape = case[1]})
		move(headset, HEAD)
		move(right, ABOVE)
		await frames(3)
		var table = place_solid(
			StaticBody3D, Vector3(0, 0.7, -0.8) * size, Vector3(3, 0.2, 1) * size
		)
		await frames(3)
		await reach(right, PUSHED, 0.1)
		expect_near(shown.global_position.y / size, TOP + case[2], 0.01, "at scale %s" % size)
		copies(table).map(func(copy): copy.free())
		await frames(5)
		expect_near(shown.global_transform, hand.get_grip_transform(), 0.0001, "with no table")


func test_a_wrong_parent_or_shape_gets_one_error():
	expect_error("must be an InteractorNode")
	stage.local.level.add_child(InteractionHandBody.new())
	expect_error("shape must be")
	shown.shape = ConcavePolygonShape3D.new()
	await frames(3)
	expect_at_the_palm()
