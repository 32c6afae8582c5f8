extends PhysicalCase
## Heavy things, carried together.

const VR := preload("res://addons/interaction_system/scenes/vr_player.tscn")
const PIANO := Vector3(1.6, 0.8, 1.2)
const AT := Vector3(0, 0.4, -2)
const CORNERS: Array[Vector3] = [
	Vector3(-0.7, 0.4, 0.5),
	Vector3(0.7, 0.4, -0.5),
	Vector3(0.7, 0.4, 0.5),
	Vector3(-0.7, 0.4, -0.5),
]

var _trackers := []


func after_each():
	super()
	_trackers.map(XRServer.remove_tracker)


func test_two_cannot_lift_130_kg_and_four_can():
	var piano = place_load(AT, PIANO, 130, stock("heavy_object"))
	var team = await _gather(4)
	await _take_corners(piano, team.slice(0, 2))
	await look(0, 0.4, 0.3, team.slice(0, 2))
	expect_less(await worst_of(1.0, func(): return _lowest(server(piano))), 0.01, "lift by two")
	for copy in copies(team[0].hand):
		expect_more(copy.get_load(), 0.9, "a load that is too heavy")

	await _take_corners(piano, team.slice(2), 2)
	await look(0, 0.4, 0.3, team.slice(2))
	await seconds(2.0)
	expect_more(_lowest(server(piano)), 0.3, "lift by four")
	var still = server(piano).global_transform
	var jitter = func(): return copies(piano).map(func(it): return gap(it.transform, still)).max()
	expect_figure("jitter, m", await worst_of(1.0, jitter), 0.002)
	for copy in copies(team[3].hand):
		expect_near(copy.get_load(), 130 * 9.8 / 1600, 0.12, "load")

	var fifth = await add_desktop(stage.local, Vector3(2, 0, -2))
	await settle()
	expect_answer(
		await take(piano, Vector3(0.8, 0, 0), fifth), InteractionSystem.REJECT_UNAVAILABLE
	)

	var rise = func(): return server(piano).position.y - still.origin.y
	team[3].hand.request_release(Vector3.UP * 20)
	expect_figure("rise after one has left, m", await worst_of(1.0, rise), 0.002)
	expect_eq(piano.manipulation.get_hand_count(), 3, "hands")
	expect_eq(team[3].hand.get_load(), 0.0, "the load of an empty hand")


func test_a_vr_player_and_two_desktops_carry_together():
	var piano = place_load(AT, PIANO, 130, stock("heavy_object"))
	var team = await _gather(2)
	team[0].teleport_to(Transform3D(Basis(), Vector3(-0.7, 0, -4)))
	await _take_corners(piano, [team[1]], 1)
	expect_answer(await take(piano, CORNERS[3], team[0]), ACCEPTED)
	var poses = {head = Vector3(0, 1.6, 0), left_hand = Vector3(-0.6, 0.82, -0.6)}
	poses.right_hand = Vector3(0.6, 0.82, -0.6)
	var trackers = poses.keys().map(func(called): return _track(called, poses[called]))
	var vr = await add_seated(VR, stage.local, Vector3(0, 0, -0.9))
	await settle()
	trackers.slice(1).map(func(tracker): tracker.set_input(&"grip", 1.0))
	await settle()
	expect_eq(server(piano).manipulation.get_hand_count(), 4, "hands")
	expect_eq(vr.left_hand.get_node("Hint").text, "", "the hint with enough hands")

	for tracker in trackers.slice(1):
		_move(tracker, poses[tracker.name] + Vector3.UP * 0.5)
	await look(0, 0.35, 0.3, team)
	await seconds(2.0)
	expect_more(_lowest(server(piano)), 0.3, "lift")
	expect_more(server(vr.left_hand).get_load(), 0.5, "the load of a VR hand")
	team[1].hand.request_release()
	await settle()
	expect_eq(vr.left_hand.get_node("Hint").text, "Too heavy: needs more hands")


func test_carriers_walk_with_it():
	var crate = place_load(AT, Vector3(1, 0.8, 1.2), 60, stock("heavy_object"))
	var team = await _gather(2)
	for index in 2:
		expect_answer(await take(crate, Vector3(0, 0.4, 0.5 - index), team[index]), ACCEPTED)
	await look(0, 0.4, 0.3, team)
	await seconds(1.0)
	await during(2.0, func(_time): team.map(func(who): who.position.x += 1.5 * TICK))
	await seconds(1.0)
	expect_eq(server(crate).manipulation.get_hand_count(), 2, "hands")
	expect_near(server(crate).position.x, 3.0, 0.05, "the way gone")
	expect_more(_lowest(server(crate)), 0.3, "height")


func test_the_one_who_walks_off_loses_the_grip():
	var team = await _gather(2)
	for movement in 3:
		var shared = {movement = movement, sharing = ManipulationProfile.SHARING_SHARED}
		var couch = place_load(AT, Vector3(0.8, 0.8, 1.6), 60, with_profile(shared))
		await settle()
		var straggler = team[movement % 2]
		for index in 2:
			expect_answer(
				await take(couch, Vector3(0, 0.4, 0.7 - 1.4 * index), team[index]), ACCEPTED
			)
		await look(0, 0.4, 0.3, team)
		await seconds(1.0)
		expect_more(_lowest(server(couch)), 0.25, "lift with movement %d" % movement)

		var home = straggler.position
		await during(1.5, func(_time): straggler.position.z += signf(home.z + 2) * 3.5 * TICK)
		await seconds(0.5)
		var stayer = team[1 - movement % 2].hand
		expect_eq(server(couch).manipulation.get_hands(), [server(stayer)], "hands, %d" % movement)
		straggler.position = home
		copies(couch).map(func(copy): copy.free())


func test_a_60_kg_plank_lifts_by_one_end():
	place_mesh_ground()
	var plank = place_load(Vector3(0, 0.06, -2.4), Vector3(0.3, 0.1, 3), 60, stock("heavy_object"))
	await settle()
	expect_answer(await take(plank, Vector3(0, 0.05, 1.2)), ACCEPTED)
	await look(0, 0.6)
	await seconds(1.5)
	await walk("back", 0.2)
	await seconds(0.5)
	for copy in copies(plank):
		expect_more(copy.to_global(Vector3(0, 0, 1.5)).y, 0.7, "the near end")
		expect_less(copy.to_global(Vector3(0, -0.05, -1.5)).y, 0.02, "the far end")


func test_a_cart_stays_on_its_wheels_while_its_pusher_looks_about():
	var slick = PhysicsMaterial.new()
	slick.friction = 0.05
	var settings = stock("upright_object").merged({physics_material_override = slick})
	var cart = place_load(Vector3(0, 0.15, -1.8), Vector3(0.8, 0.3, 1.2), 45, settings)
	add_shape(cart, Vector3(0, 0.5, 0.55), Vector3(0.8, 0.8, 0.08))
	place_load(Vector3(0, 0.45, -1.8), Vector3.ONE * 0.3, 3)
	await settle()
	expect_answer(await take(cart, Vector3(0, 0.85, 0.59)), ACCEPTED)
	var rises = []
	var push_on = func(time):
		player.head.rotation = Vector3(-0.4 + 0.9 * sin(time * 5), 0.25 * sin(time * 3), 0)
		player.position.z -= minf(time, 1.5) * TICK
		rises.append(_off_wheels(cart))
	await during(3.0, push_on)
	expect_figure("off its wheels, m", rises.max(), 0.02)
	expect_held(cart)
	expect_less(server(cart).position.z, -4.0, "the way gone")


func test_rotation_modes():
	for movement in 3:
		for mode_name in ["YAW", "UPRIGHT"]:
			var rotation_mode = ClassDB.class_get_integer_constant(
				&"ManipulationProfile", "ROTATION_" + mode_name
			)
			var profile = with_profile({movement = movement, rotation_mode = rotation_mode})
			var box = place_load(Vector3(0, 1.4, -1.2), Vector3(0.6, 0.1, 0.4), 2, profile)
			configure(box, {rotation = Vector3(0, 0, 0.3), gravity_scale = 0.0})
			await settle()
			expect_answer(await take(box, Vector3(0.1, 0, 0.2)), ACCEPTED)
			await look(0.6, 0.5, 0.3)
			await seconds(0.9)
			var turned = Basis.from_euler(Vector3(0, 0.6, 0.3 if mode_name == "YAW" else 0.0))
			for copy in copies(box):
				expect_near(
					Transform3D(copy.basis), Transform3D(turned), 0.02, str(movement, mode_name)
				)
			copies(box).map(func(copy): copy.free())


func test_a_free_hold_dangles():
	var free = {movement = ManipulationProfile.MOVEMENT_SPRING}
	free.rotation_mode = ManipulationProfile.ROTATION_FREE
	var rod = place_load(Vector3(0, 0.05, -1.5), Vector3(1, 0.1, 0.1), 2, with_profile(free))
	await settle()
	expect_answer(await take(rod, Vector3(0.45, 0.05, 0)), ACCEPTED)
	await look(0, 0.9)
	await seconds(3.0)
	expect_more(rod.basis.x.y, 0.97, "how straight it hangs")


func _gather(count):
	var team = [player]
	var machines = await add_machines(count - 1)
	for index in count - 1:
		var corner = CORNERS[index + 1]
		team.append(await add_desktop(machines[index], Vector3(corner.x, 0, -2 + corner.z * 4)))
	if count == 4:
		player.position.x = -0.7
	elif count == 2:
		team[1].position.x = 0
	await settle()
	return team


func _take_corners(piano, who, first = 0):
	for index in who.size():
		expect_answer(await take(piano, CORNERS[first + index], who[index]), ACCEPTED)


func _lowest(box):
	return (box.global_transform * AABB(-box.size / 2, box.size)).position.y


func _off_wheels(cart):
	var rise = func(copy): return (copy.transform * AABB(-cart.size / 2, cart.size)).end.y - 0.3
	return copies(cart).map(rise).max()


func _track(called, at):
	var tracker = XRPositionalTracker.new() if called == "head" else XRControllerTracker.new()
	tracker.name = called
	if called == "head":
		tracker.type = XRServer.TRACKER_HEAD
	_move(tracker, at)
	XRServer.add_tracker(tracker)
	_trackers.append(tracker)
	return tracker


func _move(tracker, at):
	var where = Transform3D(Basis(), at)
	tracker.set_pose(
		&"default", where, Vector3.ZERO, Vector3.ZERO, XRPose.XR_TRACKING_CONFIDENCE_HIGH
	)
