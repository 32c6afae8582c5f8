extends HandleCase
## A call that makes no sense gets one clear error and changes nothing.

const BAD_NUMBERS: Array[float] = [NAN, INF, -INF]


func variants():
	return [{mode = "offline"}]


func test_a_held_item_can_be_neither_attached_nor_launched():
	var crate = await hold_crate()
	_expect_no_attaching_or_launching(server(crate).manipulation)
	pawn.aim_at(ASIDE)
	await settle()
	expect_held(crate)
	expect_everywhere_at(crate, ASIDE)


func test_a_handle_can_be_neither_attached_nor_launched():
	var drawer = await add_handle(as_drawer())
	_expect_no_attaching_or_launching(server(drawer).manipulation)
	await settle()
	expect_open(drawer, 0.0)


func test_only_a_handle_has_a_value():
	var crate = await add_crate()
	expect_error("set_handle_value", server(crate).manipulation.get_path())
	server(crate).manipulation.set_handle_value(0.2)
	await settle()
	expect_everywhere(crate.manipulation, &"get_handle_value", 0.0)
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))


func test_numbers_must_be_finite():
	var drawer = await add_handle(as_drawer())
	var crate = await add_crate(ASIDE)
	var driven = server(crate).manipulation
	driven.set_external_driver(server(base))
	for bad in BAD_NUMBERS:
		var vector = Vector3(0, bad, 0)
		for call in [
			server(drawer).manipulation.set_handle_value.bind(bad),
			driven.set_external_pose.bind(Transform3D(Basis(), vector)),
			driven.set_free_simulation.bind(true, vector),
			driven.set_free_simulation.bind(true, Vector3.ZERO, vector),
		]:
			expect_error(call.get_method(), "finite", call.get_object().get_path())
			call.call()
	await settle()
	expect_open(drawer, 0.0)
	expect(driven.is_externally_driven(), "the driver to stay")
	expect_everywhere_at(crate, ASIDE)


func test_a_docks_numbers_must_be_finite():
	var dock = Dock.new()
	for property in ["capture_radius", "alignment_tolerance", "snap_time"]:
		var before = dock.get(property)
		for bad in BAD_NUMBERS:
			expect_error(property, "finite")
			dock.set(property, bad)
		expect_eq(dock.get(property), before, property)
	dock.free()


func test_a_surface_and_its_socket_must_exist():
	var manipulation = server(await add_crate()).manipulation
	var loose = Node3D.new()
	for arguments in [[null], [loose], [server(base), &"Missing"]]:
		expect_error("attach_to_surface", manipulation.get_path())
		expect_eq(manipulation.callv("attach_to_surface", arguments), false)
	expect(not manipulation.is_attached(), "no attachment")
	loose.free()


func test_a_surface_squashed_flat_never_spoils_its_rider():
	var crate = await add_crate()
	server(crate).manipulation.attach_to_surface(server(base))
	await settle()
	for squashed in [true, false]:
		configure(base, {basis = Basis.from_scale(Vector3.ZERO if squashed else Vector3.ONE)})
		await settle()
		expect(copies(crate).all(func(copy): return copy.transform.is_finite()), "finite poses")
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))


func test_a_dock_refuses_what_is_no_item():
	var dock = server(stage.place(func(): return Dock.new(), base, {required_group = &""}))
	var door = await add_door()
	var loose = CRATE.instantiate()
	tolerate_error("try_dock", 4)
	for target in [null, loose, server(base), server(door)]:
		expect_eq(dock.try_dock(target), false)
	expect_eq(dock.get_occupant(), null)
	loose.free()


func test_an_initial_occupant_that_is_no_item_is_reported():
	var dock = Dock.new()
	dock.initial_occupant = server(base)
	server(base).add_child(dock, true)
	expect_error("initial_occupant", dock.get_path())
	await settle()
	expect_eq(dock.get_occupant(), null)


func test_a_client_cannot_call_the_servers_methods():
	var rack = stage.place(DockCase.RACK, base)
	var drawer = await add_handle(as_drawer().merged({position = Vector3.UP}))
	var rung = stage.place(func(): return Rung.new(), stage.place(WALL, base, {position = ASIDE}))
	var client = await join_late()
	var seen = stage.copy(rack, client)
	var manipulation = seen.part.manipulation
	for call in [
		stage.copy(drawer, client).manipulation.set_handle_value.bind(0.2),
		stage.copy(rung, client).cancel_all_grips,
		manipulation.set_external_driver.bind(seen),
		manipulation.set_external_pose.bind(Transform3D()),
		manipulation.attach_to_surface.bind(seen),
		manipulation.set_free_simulation.bind(true),
		seen.dock.try_dock.bind(seen.part),
		seen.dock.undock,
	]:
		expect_error(call.get_method(), "server", call.get_object().get_path())
		expect(not call.call(), "%s to give nothing" % call.get_method())
	for case in [[seen.dock, "locked", true], [stage.copy(rung, client), "grab_enabled", false]]:
		expect_error(case[1], "server", case[0].get_path())
		case[0].set(case[1], case[2])
		expect(case[0].get(case[1]) != case[2], case[1] + " to be unchanged")
	await settle()
	expect_everywhere(rack.dock, &"get_occupant", rack.part)
	expect_open(drawer, 0.0, Vector3.UP)


func _expect_no_attaching_or_launching(manipulation):
	expect_error("attach_to_surface", manipulation.get_path())
	expect_eq(manipulation.attach_to_surface(server(base)), false)
	expect_error("set_free_simulation", manipulation.get_path())
	manipulation.set_free_simulation(true, Vector3.UP)
