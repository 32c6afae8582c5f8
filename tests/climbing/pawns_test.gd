extends "climbing_case.gd"
## A climber under pawns of a game's own, at other sizes, and in the wrong place.


class OwnBody:
	extends CharacterBody3D

	func _physics_process(delta):
		if $InteractionClimber.is_climbing():
			return
		velocity += get_gravity() * delta
		move_and_slide()


func variants():
	return [{mode = "offline"}]


func test_a_body_of_the_games_own_climbs_and_falls():
	var body = OwnBody.new()
	var shape = CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.25
	shape.position.y = 1.0
	body.add_child(shape)
	body.add_child(_make_rig())
	await _play_as(body)
	await climb(2)
	expect_near(body.position.y, 1.0 + GROUND, 0.01, "height")
	await frames(8)
	left.set_input(&"grip", 0.0)
	await seconds(0.7)
	expect_near(body.position.y, GROUND, 0.01, "height")


func test_a_bare_play_area_climbs_and_stays():
	var origin = _make_rig()
	await _play_as(origin)
	await climb(2)
	await frames(8)
	left.set_input(&"grip", 0.0)
	await settle()
	expect_near(origin.position, Vector3.UP, 0.001)
	expect_eq(endings.all("velocity"), [Vector3.ZERO], "endings")


func test_two_climbers_move_the_pawn_once_and_both_tell_of_it():
	var second = InteractionClimber.new()
	player.add_child(second)
	player.move_child(second, 0)
	var starts = [watch(climber.climb_started), watch(second.climb_started)]
	var more_endings = watch(second.climb_ended)
	await add_climbing_wall()
	for round in 2:
		await climb(2)
		expect_near(player.position.y, 1.0 + GROUND, 0.005, "height")
		expect(climber.is_climbing() and second.is_climbing(), "both to climb")
		await frames(8)
		left.set_input(&"grip", 0.0)
		await seconds(0.7)
	var counts = (starts + [endings, more_endings]).map(func(seen): return seen.count)
	expect_eq(counts, [2, 2, 2, 2], "signals")


func test_a_giant_and_a_dwarf_climb_by_their_own_metres():
	for size in [0.1, 10.0]:
		XRServer.world_scale = size
		move(headset, HEAD)
		move(left, grip_of(left, LOW))
		await frames(3)
		player.teleport_to(Transform3D(Basis(), Vector3.UP * GROUND))
		var at = Vector3(0, 4, FACE - 1.0) * size
		wall = place_solid(StaticBody3D, at, Vector3(4, 8, 2) * size)
		place_node(InteractionClimbable, wall)
		await settle()
		var start = player.position.y
		await climb(2)
		expect_near((player.position.y - start) / size, 1.0, 0.01, "rise at scale %s" % size)
		wall.free()
		left.set_input(&"grip", 0.0)


func test_a_handler_may_free_the_player_or_stop_the_climb():
	await add_climbing_wall()
	climber.climb_started.connect(climber.stop_climbing, CONNECT_ONE_SHOT)
	await climb(1)
	expect_eq([climber.is_climbing(), endings.count], [false, 1], "climbing, and endings")
	right.set_input(&"grip", 0.0)
	climber.climb_started.connect(player.queue_free)
	await climb(1)
	expect_eq(climbable.get_hands(), [], "hands")


func test_a_wrong_parent_and_a_wrong_number_get_one_error_each():
	expect_error("must be a child of a CharacterBody3D or an XROrigin3D")
	var stray = place_node(InteractionClimber)
	expect_error("ladder_speed")
	stray.ladder_speed = NAN
	await frames(2)
	expect_eq([stray.is_climbing(), stray.ladder_speed], [false, 2.0], "climbing, and the speed")


func _make_rig():
	var origin = XROrigin3D.new()
	origin.add_child(XRCamera3D.new())
	for tracker in [left, right]:
		var controller = XRController3D.new()
		controller.tracker = tracker.name
		var its_hand = InteractorNode.new()
		its_hand.search_mode = InteractorNode.SEARCH_NEAR
		its_hand.add_child(InteractionXRInput.new())
		controller.add_child(its_hand)
		origin.add_child(controller)
	return origin


func _play_as(own_pawn):
	player.free()
	climber = InteractionClimber.new()
	climber.name = "InteractionClimber"
	endings = watch(climber.climb_ended)
	own_pawn.add_child(climber)
	stage.local.level.add_child(own_pawn)
	move(headset, HEAD)
	await add_climbing_wall()
