extends PhysicalCase
## Spring holds as their holder sees them, and bodies with joints.

const SPRING := {movement = ManipulationProfile.MOVEMENT_SPRING}
const PIN := Vector3(-0.5, 1.1, -1.5)


func test_a_pull_is_answered_within_two_ticks():
	for mass in [2, 30, 130]:
		var box = place_load(Vector3(0, 0.25, -1.5), Vector3.ONE * 0.5, mass, with_profile(SPRING))
		var slick = PhysicsMaterial.new()
		slick.friction = 0.1
		configure(box, {physics_material_override = slick})
		await seconds(0.8)
		expect_answer(await take(box, Vector3(0, 0, 0.25)), ACCEPTED)
		await seconds(0.5)
		expect_more(await _answer_to_a_turn(box), 0.0005, "the answer of %d kg" % mass)
		copies(box).map(func(copy): copy.free())


func test_it_is_never_seen_inside_a_wall():
	place_box(StaticBody3D, Vector3(-1.0, 1.5, -1.5), Vector3(0.1, 3, 4))
	var level = SPRING.merged({rotation_mode = ManipulationProfile.ROTATION_UPRIGHT})
	var box = place_load(Vector3(0, 0.2, -1.5), Vector3.ONE * 0.4, 5, with_profile(level))
	await settle()
	expect_answer(await take(box, Vector3(0, 0, 0.2)), ACCEPTED)
	await look(0, 0.5)
	var depth = func(): return -0.95 - (box.transform * AABB(-box.size / 2, box.size)).position.x
	create_tween().tween_property(player, "position:x", -0.6, 0.3)
	create_tween().tween_property(player.head, "rotation:y", 0.5, 0.3)
	var deepest = await worst_of(1.5, depth)
	expect_figure("depth in the wall, m", deepest, 0.02)
	expect_more(deepest, -0.01, "how near it came")


func test_a_hinged_door_answers_at_once_and_stays_on_its_hinge():
	for movement in [ManipulationProfile.MOVEMENT_SPRING, ManipulationProfile.MOVEMENT_PHYSICS]:
		var profile = with_profile({movement = movement, break_distance = 3.0})
		var door = place_load(PIN + Vector3(0.5, 0, 0), Vector3(1, 2, 0.06), 20, profile)
		var hinge = {position = PIN, rotation = Vector3(PI / 2, 0, 0), node_a = "../" + door.name}
		var joint = place_node(HingeJoint3D, null, hinge)
		await settle()
		expect_answer(await take(door, Vector3(0.4, 0, 0.03)), ACCEPTED)
		await seconds(0.3)
		var before = door.rotation.y
		hand.push_held(0.1)
		await frames(2)
		await end_of_frame()
		expect_more(door.rotation.y - before, 0.001, "the answer with movement %d" % movement)

		var wave = func(time): player.head.rotation += Vector3(0.3, 0.2, 0) * cos(time * 6) * 0.1
		hand.push_held(0.5)
		during(1.5, wave)
		var off = func(): return door.to_global(Vector3(-0.5, 0, 0)).distance_to(PIN)
		expect_figure("off its hinge, m", await worst_of(1.5, off), 0.02)
		expect_more(server(door).rotation.y, 0.3, "the door's swing")
		(copies(joint) + copies(door)).map(func(copy): copy.free())


func test_a_rope_of_items_shows_no_more_gaps_than_the_servers():
	var links = _place_rope(5, ManipulationProfile.MOVEMENT_PHYSICS)
	await settle()
	expect_answer(await take(links[0]), ACCEPTED)
	await look(0, 0.7)
	during(1.5, func(time): player.head.rotation.y = 0.5 * sin(time * 4))
	var true_gaps = []
	var measure = func():
		true_gaps.append(_widest_gap(links.map(server)))
		return _widest_gap(links)
	var seen = await worst_of(1.5, measure)
	expect_figure("beyond the server's gaps, m", seen - true_gaps.max(), 0.01)


func test_jointed_bodies_come_along_on_a_teleport_and_a_snap_turn():
	for movement in 3:
		if movement == ManipulationProfile.MOVEMENT_DIRECT:
			tolerate_error("held by force", 2)
		player.teleport_to(Transform3D())
		var links = _place_rope(3, movement)
		await settle()
		expect_answer(await take(links[0]), ACCEPTED)
		await look(0, 0.8)
		await seconds(2.0)
		var pitch = player.head.rotation.x
		var speed = func(): return server(links[2]).linear_velocity.length()
		for place in [
			Transform3D(Basis(), Vector3(7, 0, 0)),
			Transform3D(Basis(Vector3.UP, 1), Vector3(7, 0, 0))
		]:
			player.teleport_to(place)
			player.head.rotation.x = pitch
			expect_figure("top speed with movement %d" % movement, await worst_of(0.8, speed), 4.0)
			expect_less(_widest_gap(links.map(server)), 0.02, "gap")
		expect_held(links[0])
		expect_less(server(links[2]).position.distance_to(player.position), 3.0, "the last link")
		await drop()
		for link in links:
			copies(link).map(func(copy): copy.free())


func test_a_spring_hold_is_thrown_or_goes_on_as_it_was():
	var box = place_load(Vector3(0, 0.2, -1.5), Vector3.ONE * 0.4, 4, with_profile(SPRING))
	await settle()
	expect_answer(await take(box), ACCEPTED)
	await look(0, 0.7)
	await seconds(0.5)
	var endings = watch(server(box).manipulation.grip_ended)
	await throw(Vector3(0, 2, -6))
	expect_near(endings.last("linear"), Vector3(0, 2, -6), 0.05, "the throw")
	expect_free(box)


func test_every_peer_knows_the_velocity():
	for movement in 3:
		player.teleport_to(Transform3D())
		var profile = with_profile({movement = movement})
		var box = place_load(Vector3(0, 1.6, -1.5), Vector3.ONE * 0.3, 2, profile)
		configure(box, {gravity_scale = 0.0, linear_damp_mode = 1, angular_damp_mode = 1})
		await settle()
		expect_answer(await take(box), ACCEPTED)
		var seen = copies(box).map(func(_copy): return [])
		var note = func(time):
			for index in seen.size() if time > 0.8 else 0:
				seen[index].append(copies(box)[index].manipulation.get_linear_velocity())
		await walk("right", 1.5, note)
		for all in seen:
			var mean = all.reduce(func(sum, one): return sum + one) / all.size()
			expect_near(mean, Vector3.RIGHT * 3.5, 0.5, "held, movement %d" % movement)
		await settle()
		await drop()
		Stage.apply(server(box), {linear_velocity = Vector3.UP, angular_velocity = Vector3.UP * 2})
		await settle()
		for copy in copies(box):
			expect_near(copy.manipulation.get_linear_velocity(), Vector3.UP, 0.1, "free")
			expect_near(copy.manipulation.get_angular_velocity(), Vector3.UP * 2, 0.1, "spin")
		copies(box).map(func(copy): copy.free())


func _answer_to_a_turn(item):
	await end_of_frame()
	var before = item.position
	player.head.rotation.y += 0.1
	await frames(2)
	await end_of_frame()
	return before.x - item.position.x


func _place_rope(count, movement):
	var links = []
	for index in count:
		var profile = with_profile({movement = movement})
		var at = Vector3(0.3 * index, 0.04, -1.5)
		links.append(place_load(at, Vector3(0.26, 0.08, 0.08), 0.5, profile))
		if index > 0:
			var ends = {node_a = "../../" + links[-2].name, node_b = ^".."}
			place_node(PinJoint3D, links[-1], ends.merged({position = Vector3(-0.15, 0, 0)}))
	return links


func _widest_gap(links):
	var end = Vector3(0.15, 0, 0)
	var between = func(i): return links[i].to_global(end).distance_to(links[i + 1].to_global(-end))
	return range(links.size() - 1).map(between).max()
