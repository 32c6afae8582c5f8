extends PhysicalCase
## A door and a drawer with mass, in a wall and a cabinet, on mesh ground.

const HINGE := Vector3(-0.5, 1.01, -1.5)
const EDGE := Vector3(1, 0, -0.025)
const KNOB := Vector3(0.85, 0, 0.025)

var door: Prop


func before_each():
	await super()
	place_mesh_ground()
	place_box(StaticBody3D, Vector3(-1.49, 1.1, -1.4), Vector3(2, 2.2, 0.2))
	place_box(StaticBody3D, Vector3(1.52, 1.1, -1.4), Vector3(2, 2.2, 0.2))
	door = place_load(HINGE, Vector3(1, 2, 0.05), 20, stock("door", {maximum_angle = PI / 2}))
	configure(door.get_node("Shape"), {position = Vector3(0.5, 0, 0)})
	await settle()


func test_a_pillar_stops_it():
	var pillar = place_box(StaticBody3D, Vector3(0.3, 1, -2.2), Vector3(0.2, 2, 0.2))
	await settle()
	expect_answer(await take(door, KNOB), ACCEPTED)
	hand.push_held(1.0)
	var depths = func(): return copies(door).map(func(it): return _depth_in(it, pillar)).max()
	expect_figure("depth in the pillar, m", await worst_of(1.5, depths), 0.01)
	for copy in copies(door):
		expect_figure("gap to the pillar, m", -_depth_in(copy, pillar), 0.01)
	expect_more(server(hand).get_load(), 0.8, "the load")


func test_it_coasts_slams_once_and_stays_on_its_axis():
	var slams = copies(door).map(func(copy): return watch(copy.manipulation.limit_reached))
	expect_answer(await take(door, KNOB), ACCEPTED)
	await during(0.2, func(_time): hand.turn_held(Vector3.UP, 3.5 * TICK))
	hand.request_release()
	var at_release = door.manipulation.get_handle_value()
	var backs = [at_release]
	var off = func():
		backs.append(door.manipulation.get_handle_value())
		return copies(door).map(_off_axis).max()
	expect_figure("off its axis, m", await worst_of(2.0, off), 0.001)
	expect_less(at_release, 0.8, "the angle at the release")
	var steps = range(1, backs.size()).map(func(i): return backs[i] - backs[i - 1])
	expect_figure("the longest step back, rad", -steps.min(), 0.02)
	for index in slams.size():
		expect_near(copies(door)[index].manipulation.get_handle_value(), PI / 2, 1e-4, "angle")
		if expect_eq(slams[index].all("at_maximum"), [true], "slams"):
			expect_near(slams[index].last("speed"), 2.5, 1.0, "a slam, no faster than the hand")


func test_a_script_stops_a_coasting_door_for_its_pusher_too():
	configure(door, stock("door", {handle_friction = 0.0}))
	expect_answer(await take(door, KNOB), ACCEPTED)
	await during(0.4, func(_time): hand.turn_held(Vector3.UP, 0.5 * TICK))
	await drop()
	server(door).manipulation.set_handle_value(0.1)
	await seconds(1.2)
	expect_near(door.manipulation.get_handle_value(), 0.1, 1e-3)


func test_friction_stops_it_short():
	expect_answer(await take(door, KNOB), ACCEPTED)
	await during(0.3, func(_time): hand.turn_held(Vector3.UP, TICK))
	hand.request_release()
	await seconds(2.5)
	var angle = server(door).manipulation.get_handle_value()
	expect_near(angle, 0.85, 0.35, "where it stopped")
	expect_eq(server(door).manipulation.get_angular_velocity(), Vector3.ZERO, "spin")
	expect_everywhere_at(door, server(door).global_transform)


func test_a_thrown_crate_pushes_it():
	var crate = place_load(Vector3(0.2, 1.3, -0.6), Vector3.ONE * 0.3, 5)
	configure(crate, {gravity_scale = 0.0})
	player.position.x = 2
	await seconds(1.0)
	server(crate).linear_velocity = Vector3(0, 0, -6)
	await seconds(1.5)
	for copy in copies(door):
		expect_more(copy.manipulation.get_handle_value(), 1.0, "angle")
		expect_less(_off_axis(copy), 0.001, "off its axis")


func test_it_shoves_a_light_box_and_is_stopped_by_a_heavy_one():
	var box = place_load(Vector3(0.2, 0.21, -2.0), Vector3.ONE * 0.4, 2)
	await settle()
	expect_answer(await take(door, KNOB), ACCEPTED)
	await during(1.0, func(_time): hand.turn_held(Vector3.UP, TICK))
	await seconds(1.0)
	expect_near(server(door).manipulation.get_handle_value(), 1.0, 0.02, "angle")
	expect_more(server(box).position.distance_to(Vector3(0.2, 0.21, -2.0)), 0.3, "the light box")

	var safe = place_load(Vector3(0.2, 0.21, -1.75), Vector3.ONE * 0.4, 500)
	await settle()
	await during(1.0, func(_time): hand.turn_held(Vector3.UP, -TICK))
	await seconds(1.0)
	expect_near(server(safe).position, Vector3(0.2, 0.21, -1.75), 0.03, "the heavy box")
	expect_more(server(door).manipulation.get_handle_value(), 0.5, "angle")


func test_a_walking_player_pushes_it_open():
	player.position.x = 0.1
	await walk("forward", 1.5)
	await settle()
	expect_less(player.position.z, -3.0, "the player's place")
	expect_more(server(door).manipulation.get_handle_value(), 1.0, "angle")


func test_a_locked_door_yields_neither_to_a_player_nor_to_a_crate_until_it_is_unlocked():
	server(door).manipulation.grab_enabled = false
	var crate = place_load(Vector3(0.3, 1.8, -0.6), Vector3.ONE * 0.2, 5)
	configure(crate, {gravity_scale = 0.0})
	player.position.x = -0.2
	await seconds(1.0)
	server(crate).linear_velocity = Vector3(0, 0, -6)
	await seconds(0.5)
	await walk("forward", 1.0)
	for copy in copies(door):
		expect_near(copy.manipulation.get_handle_value(), 0.0, 0.001, "angle while locked")
	server(door).manipulation.grab_enabled = true
	player.position.x = 0.1
	await walk("forward", 1.5)
	await settle()
	expect_more(server(door).manipulation.get_handle_value(), 1.0, "angle once unlocked")


func test_a_hand_that_walks_off_lets_go():
	expect_answer(await take(door, KNOB), ACCEPTED)
	await walk("back", 0.4)
	await settle()
	expect_held(door)
	await walk("back", 0.4)
	await settle()
	expect_empty()


func test_a_fast_drawer_keeps_its_contents_and_slams():
	var drawer = _place_drawer(RigidBody3D, stock("drawer"))
	await _expect_contents_kept(drawer)


func test_a_direct_drawer_keeps_its_contents_and_slams():
	var drawer = _place_drawer(
		AnimatableBody3D, with_profile(SLIDES.merged({maximum_distance = 0.4}))
	)
	await _expect_contents_kept(drawer)


func test_a_reset_and_a_load_leave_a_drawers_contents_in_it():
	var drawer = _place_drawer(RigidBody3D, stock("drawer"))
	var die = place_load(Vector3(1.2, 0.86, -0.9), Vector3.ONE * 0.04, 0.1)
	await seconds(0.5)
	var saved = save()
	for put_back in [restore.bind(saved), InteractionSystem.reset_all.bind(stage.server.level)]:
		server(drawer).manipulation.set_handle_value(0.4)
		await seconds(0.3)
		expect_near(server(die).position.z, -0.5, 0.01, "in the open drawer")
		put_back.call()
		await seconds(0.5)
		expect_near(die.position, Vector3(1.2, 0.85, -0.9), 0.02, "in the shut drawer")


func test_a_solid_stops_a_drawer_that_is_sunk_into_its_cabinet():
	var cabinet = place_box(StaticBody3D, Vector3(1.2, 0.6, -0.9), Vector3(0.6, 1.2, 0.6))
	var drawer = place_load(
		Vector3(0, 0.3, 0.08), Vector3(0.5, 0.2, 0.5), 4, stock("drawer"), cabinet
	)
	place_box(StaticBody3D, Vector3(1.2, 0.5, -0.22), Vector3(0.2, 1, 0.2))
	await settle()
	expect_answer(await take(drawer, Vector3(-0.2, 0, 0.25)), ACCEPTED)
	for way in [[0.6, 0.25], [-0.8, 0.0]]:
		hand.move_held(Vector3.BACK * way[0])
		await seconds(1.2)
		for copy in copies(drawer):
			expect_near(copy.manipulation.get_handle_value(), way[1], 0.01, "travel")


func test_springs_and_detents_end_exactly():
	for changes in [{return_speed = 1.5}, {detents = 3}]:
		configure(door, stock("door", changes.merged({maximum_angle = PI / 2})))
		server(door).manipulation.set_handle_value(0.6)
		await seconds(2.0)
		var expected = 0.0 if changes.has("return_speed") else PI / 4
		for copy in copies(door):
			expect_near(copy.manipulation.get_handle_value(), expected, 1e-4, str(changes))


func test_at_rest_it_costs_no_bytes():
	place_load(Vector3(0.3, 0.21, -1.0), Vector3.ONE * 0.4, 2)
	server(door).manipulation.set_handle_value(0.5)
	await seconds(1.5)
	expect_eq(await bytes_at_rest(await join_late(), 0.5), 0, "bytes")


func _place_drawer(kind, settings):
	var cabinet = place_box(StaticBody3D, Vector3(1.2, 0.4, -0.9), Vector3(0.6, 0.8, 0.6))
	var drawer = place_box(kind, Vector3(0, 0.42, 0), Vector3(0.5, 0.02, 0.5), {}, cabinet)
	configure(drawer, settings)
	for side in [-0.24, 0.24]:
		add_shape(drawer, Vector3(side, 0.06, 0), Vector3(0.02, 0.12, 0.5))
		add_shape(drawer, Vector3(0, 0.06, side), Vector3(0.5, 0.12, 0.02))
	return drawer


func _expect_contents_kept(drawer):
	var small = Vector3.ONE * 0.04
	var things = [-0.1, 0.1].map(
		func(x): return place_load(Vector3(1.2 + x, 0.86, -0.9 + x), small, 0.1)
	)
	await seconds(1.0)
	var slams = watch(drawer.manipulation.limit_reached)
	expect_answer(await take(drawer, Vector3(-0.2, 0.06, 0.25)), ACCEPTED)
	var places = things.map(func(it): return drawer.to_local(it.position))
	var slips = func():
		return (
			range(2).map(func(i): return gap(drawer.to_local(things[i].position), places[i])).max()
		)
	for way in [1, -1.1]:
		during(0.1, func(_time): hand.move_held(Vector3.BACK * way * 5 * TICK))
		expect_figure("the contents' slip, m", await worst_of(0.8, slips), 0.1)
	expect_figure("the contents' slip in the end, m", slips.call(), 0.02)
	expect_eq(slams.all("at_maximum"), [true, false], "slams")


func _off_axis(copy):
	return maxf(copy.position.distance_to(HINGE), copy.basis.y.distance_to(Vector3.UP))


## How far the pillar's corners reach past the door's far face.
func _depth_in(copy, pillar):
	var corners = [-0.1, 0.1].map(
		func(x): return copy.to_local(pillar.position + Vector3(x, 0, 0.1))
	)
	var edge = pillar.to_local(copy.to_global(EDGE))
	var by_edge = 0.1 - maxf(absf(edge.x), absf(edge.z))
	return (
		(corners.filter(func(it): return it.x < 1).map(func(it): return it.z + 0.025) + [by_edge])
		. max()
	)
