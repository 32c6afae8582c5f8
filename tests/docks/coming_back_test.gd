extends DockCase
## A part finds its dock again after a reset, a scaling, or a spell outside the tree.

const SCALABLE := {allow_scaling = true, simulate_on_release = false}


func test_a_part_that_the_scene_placed_in_a_dock_is_there_after_a_reset():
	var dock = add_dock()
	var part = await add_part(AHEAD, {gravity_scale = 1.0})
	InteractionSystem.reset_all(server(part))
	await settle()
	await seconds(SEATING_TIME)
	await expect_docked(part, dock)


func test_a_reset_seats_the_initial_occupant_at_once():
	var rack = await add_rack()
	server(rack.dock).undock()
	await settle()
	server(rack.part).manipulation.reset_manipulation()
	expect_eq(server(rack.dock).get_occupant(), server(rack.part), "occupant")
	expect_near(server(rack.part).global_position, server(rack.dock).global_position)


func test_a_rack_that_was_out_of_the_tree_keeps_its_part():
	var rack = await add_rack({"dock.locked": true})
	var racks = copies(rack)
	var bases = copies(base)
	for index in racks.size():
		bases[index].remove_child(racks[index])
	await frames(5)
	for index in racks.size():
		bases[index].add_child(racks[index])
	await settle()
	await seconds(SEATING_TIME)
	await expect_docked(rack.part, rack.dock)


func test_a_locked_holster_takes_nothing_back():
	var rack = await add_rack({"dock.return_on_drop": true})
	var palm = await take(rack.part)
	server(rack.dock).locked = true
	await put_down(AHEAD + AWAY, palm)
	expect_vacant(rack.dock)


func test_scaling_an_engine_keeps_a_docked_child_seated_and_its_size():
	var engine = await add_crate(AHEAD, with_profile(SCALABLE).merged({freeze = true}))
	var dock = add_dock({position = Vector3.UP * 0.3, required_group = &""}, engine)
	var part = stage.place(CRATE, engine, {position = Vector3.UP * 0.3, size = Vector3.ONE * 0.1})
	await settle()
	await grab(engine)
	hand.scale_held(2.0)
	await settle()
	await expect_docked(part, dock)
	expect_near(server(dock).position.y, 0.6)
	expect_near(server(part).scale, Vector3.ONE)
