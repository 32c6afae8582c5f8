extends "fingers_case.gd"
## With no authored pose the fingers close until they touch the item, on every peer.

const OtherRig := preload("other_rig.gd")

## Where each item is in the palm: inside it, beside it, ahead of it and askew.
const PLACES := {
	can = Vector3(-0.02, 0.01, -0.09),
	ball = Vector3(0.0, 0.0, 0.0),
	box = Vector3(-0.13, 0.0, 0.08),
	rod = Vector3(-0.05, 0.0, -0.04),
}
const ASKEW := Vector3(0.3, 0.1, 0.25)


func test_two_rigs_touch_a_can_a_ball_a_box_edge_and_a_rod():
	var other = stage.place(_make_other_rig, hand)
	for kind in PLACES:
		var shape = make_shape(kind)
		var item = await add_item(shape, Transform3D(Basis.from_euler(ASKEW), PLACES[kind]))
		for copy in copies(other):
			read(copy).pattern = "%s_%s_R"
		await squeeze()
		_expect_touching_everywhere(item, shape, kind)
		for machine in stage.get_audience():
			var reading = read(stage.copy(other, machine))
			expect_touching(reading, stage.copy(item, machine), shape, "another rig, " + kind)
		for finger in Reading.FINGERS:
			expect_near(read(server(hand)).bend(finger), read(hand).bend(finger), 0.1, finger)
		await _put_away(item)


func test_a_left_hand_lies_on_an_item_whose_grip_point_is_in_its_middle():
	hand = player.left_hand
	for kind in ["can", "ball", "rod"]:
		var shape = make_shape(kind)
		var item = await add_item(shape, Transform3D.IDENTITY, {})
		await squeeze(1.0, left)
		_expect_touching_everywhere(item, shape, kind)
		expect_less((read(hand).bone("RightHand").origin * item.global_transform).x, 0.0, "side")
		if mode == "offline":
			_expect_skin_touching(item, shape, kind)
		await _put_away(item, left)


func test_a_convex_shape_and_a_second_part_are_felt():
	var shape = make_shape("box")
	var hull = ConvexPolygonShape3D.new()
	hull.points = shape.get_debug_mesh().surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
	var pebble = make_shape("ball", 0.2)
	var item = await add_item(pebble, Transform3D(Basis.IDENTITY, PLACES.box))
	stage.place(func(): return CollisionShape3D.new(), item, {shape = hull})
	await seconds(0.1)
	await squeeze()
	_expect_touching_everywhere(item, shape, "hull")


func test_a_hand_stays_where_it_took_a_concave_grab_target():
	var mesh = BoxMesh.new()
	mesh.size = make_shape("box").size
	var wall = stage.place(
		func(): return StaticBody3D.new(), stage.local.level, {position = RIGHT + PLACES.box}
	)
	stage.place(func(): return CollisionShape3D.new(), wall, {shape = mesh.create_trimesh_shape()})
	stage.place(func(): return GrabTargetNode.new(), wall)
	await seconds(0.1)
	await squeeze()
	var wrist = read(hand).bone("RightHand")
	move(right, RIGHT + Vector3(0.1, 0.1, 0), Vector3(0.5, 0, 0))
	await settle()
	expect_near(read(hand).bone("RightHand"), wrist)
	_expect_touching_everywhere(wall, make_shape("box"), "mesh")


func test_a_hand_lies_on_a_climbable_csg_box():
	var settings = {position = RIGHT + PLACES.box, size = Vector3.ONE * 0.2, use_collision = true}
	var ledge = stage.place(func(): return CSGBox3D.new(), stage.local.level, settings)
	stage.place(func(): return InteractionClimbable.new(), ledge)
	await seconds(0.1)
	await squeeze()
	_expect_touching_everywhere(ledge, make_shape("box"), "ledge")


func test_the_hand_and_its_fit_follow_the_world_scale():
	var length = read(hand).tip("Middle").distance_to(read(hand).bone("RightHand").origin)
	for size in [0.1, 10.0] if mode == "offline" else [2.0]:
		XRServer.world_scale = size
		move(headset, HEAD)
		move(right, RIGHT)
		await settle()
		var wrist = read(hand).bone("RightHand").origin
		expect_near(read(hand).tip("Middle").distance_to(wrist) / size, length, 0.001, "length")
		var shape = make_shape("can", size)
		var item = await add_item(shape, Transform3D.IDENTITY, {})
		await squeeze()
		for machine in stage.get_audience():
			expect_touching(
				read(stage.copy(hand, machine)), stage.copy(item, machine), shape, str(size), size
			)
		await _put_away(item)


func test_a_hand_that_carries_an_item_does_not_update_its_skeleton():
	var shape = make_shape("can")
	var item = await add_item(shape, Transform3D.IDENTITY, {})
	await squeeze()
	var readings = [read(hand), read(player.left_hand)]
	var before = readings.map(func(reading): return reading.updates)
	await during(0.3, func(time): move(right, RIGHT + Vector3.UP * time, Vector3(time, 0, 0)))
	await end_of_frame()
	expect_eq(readings.map(func(reading): return reading.updates), before, "updates")
	_expect_touching_everywhere(item, shape, "moving")


func _expect_touching_everywhere(item, shape, what):
	for machine in stage.get_audience():
		var reading = read(stage.copy(hand, machine))
		expect_touching(
			reading, stage.copy(item, machine), shape, "%s on peer %d" % [what, machine.id]
		)


# The glove itself, as the renderer bends it.
func _expect_skin_touching(item, shape, what):
	var glove = hand.get_node("Model/Skeleton/Glove").mesh
	for finger in Reading.FINGERS:
		var nearest = INF
		for vertex in read(hand).skin(glove, "Right%sDistal" % finger):
			nearest = minf(nearest, distance_to(shape, item.global_transform, vertex))
		expect_less(nearest, MAX_GAP, "%s: the skin of the %s" % [what, finger])
		expect_more(nearest, -MAX_DEPTH, "%s: the skin of the %s" % [what, finger])


func _put_away(item, tracker := right):
	await squeeze(0.0, tracker)
	stage.call_on(item, func(copy): copy.free())


func _make_other_rig():
	var skeleton = Skeleton3D.new()
	OtherRig.add_arm(skeleton, false, "%s_%s_R", "Wrist_R")
	skeleton.add_child(InteractionHandModifier.new())
	return skeleton
