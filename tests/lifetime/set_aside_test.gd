extends FurnishedCase
## Targets that are out of the tree: in a pool, a streamed chunk or a level that is kept aside.

const SPEAR := preload("res://spears/spear.tscn")


func test_an_item_that_has_been_out_and_back_is_freed_everywhere():
	var crate = await add_crate()
	var path = NodePath(crate.name)
	var put_back = take_out(crate)
	await settle()
	put_back.call()
	await settle()
	server(crate).queue_free()
	await settle()
	await _join_late()
	for machine in stage.get_audience():
		expect(not machine.level.has_node(path), "the crate to be gone on peer %d" % machine.id)


func test_an_item_that_only_the_server_takes_out_is_gone_until_it_is_back():
	var crate = server(await add_crate(ASIDE))
	crate.position = AHEAD
	await settle()
	var path = NodePath(crate.name)
	var put_back = take_out(crate, [stage.server])
	await _join_late()
	for machine in stage.get_audience().filter(func(machine): return machine != stage.server):
		expect(not machine.level.get_node(path).visible, "the crate to be hidden")
	expect_eq(hand.get_aimed_target(), null, "what is aimed at")
	put_back.call()
	await settle()
	expect_everywhere_at(crate, AHEAD)
	expect(copies(crate).all(func(copy): return copy.visible), "the crate to be shown")
	expect_answer(await grab(crate), ACCEPTED)


func test_what_the_game_hides_and_shows_by_itself_is_left_to_it():
	var crate = await add_crate()
	var all = copies(crate)
	all.map(func(copy): copy.hide())
	var put_back = take_out(crate, [stage.server])
	await settle()
	put_back.call()
	all.map(func(copy): copy.show())
	await settle()
	expect(all.all(func(copy): return copy.visible), "the crate to be shown")


func test_a_level_comes_back_as_it_was_left():
	var wall = await add_wall(Vector3(0, 1.5, -2.5), {size = Vector3(4, 3, 0.4)})
	var picture = await add_crate(Vector3(1, 1.5, -2.1))
	var shaft = await add(SPEAR, Vector3(-1, 1.5, -1))
	var driven = await add_crate(Vector3(3, 1.5, 0))
	var dock = place_node(Dock, null, {position = ASIDE, required_group = &""})
	var part = await add_crate(ASIDE)
	var eaten = NodePath((await add_crate()).name)
	stage.server.level.get_node(eaten).free()
	server(picture).manipulation.attach_to_surface(server(wall))
	server(driven).manipulation.set_external_driver(server(wall))
	server(shaft).spear.launch(Vector3.FORWARD * 15.0)
	await seconds(0.5)
	server(dock).locked = true
	var items = [picture, shaft, driven, part]
	var places = items.map(func(item): return server(item).transform)
	items.map(configure.bind(WEIGHTY))
	var changes = [server(dock).occupant_changed, server(shaft).spear.embedded_changed].map(watch)

	var put_back = take_out(stage.local.level)
	await seconds(0.5)
	put_back.call()
	await seconds(0.5)
	await _join_late()
	for index in items.size():
		expect_everywhere_at(items[index], places[index])
	for machine in stage.get_audience():
		expect(stage.copy(shaft, machine).spear.is_embedded(), "the spear to be stuck")
		expect(stage.copy(driven, machine).manipulation.is_externally_driven(), "the driver")
		expect_eq(stage.copy(dock, machine).get_occupant(), stage.copy(part, machine), "occupant")
		expect(not machine.level.has_node(eaten), "what was freed to stay so")
	expect_eq(changes.map(func(seen): return seen.count), [0, 0], "signals")
	configure(wall, {position = wall.position + Vector3.UP})
	await settle()
	expect_everywhere_at(picture, places[0].translated(Vector3.UP))


func test_another_level_with_the_same_paths_starts_as_authored_meanwhile():
	var crate = await add_crate()
	var eaten = await add_crate(ASIDE)
	var paths = [crate, eaten].map(func(item): return NodePath(item.name))
	server(crate).position = AHEAD + Vector3.UP
	server(eaten).free()
	var withheld = await add_crate(ASIDE + Vector3.UP)
	var withheld_copies = copies(withheld).filter(func(copy): return copy != server(withheld))
	var give_back = take_out(withheld, [stage.server])
	await settle()
	var kept = stage.machines.map(func(machine): return machine.level)
	var put_back = take_out(stage.local.level)
	for machine in stage.machines:
		machine.level = Node3D.new()
	stage.reload()
	await seconds(0.5)
	for index in 2:
		expect_everywhere_at(stage.local.level.get_node(paths[index]), [AHEAD, ASIDE][index])
	for index in kept.size():
		stage.machines[index].level.free()
		stage.machines[index].level = kept[index]
	put_back.call()
	await settle()
	expect_everywhere_at(crate, AHEAD + Vector3.UP)
	expect(not withheld_copies.any(func(copy): return copy.visible), "what is out to be hidden")
	give_back.call()


func test_a_pooled_item_is_as_new():
	var freezes = {
		post_throw_behavior = ManipulationProfile.POST_THROW_DISABLE_AFTER_DELAY,
		physics_disable_delay = 1.0,
	}
	for flight in [0.1, 1.5]:
		var crate = await hold_crate(AHEAD, with_profile(freezes))
		await drop()
		await seconds(flight)
		var put_back = take_out(crate)
		await settle()
		put_back.call()
		await seconds(1.5)
		expect_free(crate)
		server(crate).free()


func test_an_item_that_is_pooled_in_a_physics_hold_comes_back_where_it_was():
	var shelf = place_node(Node3D, null, {position = Vector3(5, 0, 0)})
	var settings = with_profile(PHYSICS).merged({position = AHEAD - shelf.position})
	var crate = stage.place(CRATE, shelf, settings)
	await settle()
	expect_answer(await grab(crate), ACCEPTED)
	var put_back = take_out(crate)
	await settle()
	put_back.call()
	await settle()
	expect_everywhere_at(crate, AHEAD, 0.005)
	expect_free(crate)


func test_a_pooled_scene_that_is_put_elsewhere_has_left_its_wall():
	var wall = await add_wall(Vector3(0, 1.5, -2.5))
	var wrapper = place_node(Node3D)
	var crate = stage.place(CRATE, wrapper, {position = AHEAD})
	await settle()
	for shift in [Vector3.ZERO, Vector3.UP]:
		server(crate).manipulation.attach_to_surface(server(wall))
		var wrappers = copies(wrapper)
		var put_back = take_out(wrapper)
		await settle()
		wrappers.map(func(copy): copy.position = shift)
		put_back.call()
		await settle()
		expect_eq(crate.manipulation.is_attached(), shift == Vector3.ZERO, "attached")
		expect_everywhere_at(crate, AHEAD + shift)


func test_so_is_one_that_drove_itself_free_again():
	var wrapper = place_node(Node3D)
	var crate = stage.place(CRATE, wrapper, {position = AHEAD})
	await settle()
	server(crate).manipulation.set_external_driver(server(crate))
	var wrappers = copies(wrapper)
	var put_back = take_out(wrapper)
	await settle()
	wrappers.map(func(copy): copy.position = Vector3.UP)
	put_back.call()
	await settle()
	expect(not crate.manipulation.is_externally_driven(), "no driver")


func test_a_surface_that_is_out_for_a_moment_or_moves_at_once_keeps_its_item_everywhere():
	var wall = await add_wall(Vector3(0, 1.5, -2.5))
	var crate = await add_crate()
	var shelf = place_node(Node3D)
	var shelves = copies(shelf)
	var walls = copies(wall)
	server(crate).manipulation.attach_to_surface(server(wall))
	for index in walls.size():
		walls[index].reparent(shelves[index])
	await settle()
	expect(crate.manipulation.is_attached(), "to be attached after a move")
	var put_back = take_out(wall, [stage.server])
	server(crate).manipulation.sync_transform()
	put_back.call()
	await settle()
	expect(crate.manipulation.is_attached(), "to be attached after a moment out")


func test_a_long_chain_of_attachments_moves_as_one():
	var links = range(300).map(
		func(index): return stage.place(CRATE, stage.local.level, {position = Vector3(index, 3, 5)})
	)
	await settle()
	for index in range(1, links.size()):
		server(links[index]).manipulation.attach_to_surface(server(links[index - 1]))
	await settle()
	server(links[0]).position.y = 4.0
	await frames(2)
	expect_near(server(links[-1]).position, Vector3(299, 4, 5), 0.01)


func _join_late():
	if mode == "offline":
		stage.host()
	await add_client()
	await seconds(0.5)
