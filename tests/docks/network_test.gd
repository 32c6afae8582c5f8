extends DockCase
## Docks among other things in a long match.


func variants():
	return [{mode = "client"}]


func test_a_late_joiner_sees_a_switch_a_drawer_a_dock_and_a_hold():
	var loud = {"manipulation.broadcast_events": true}
	var slider = with_profile(
		{constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 1}
	)
	var drawer = await add_crate(ASIDE, loud.merged(slider))
	var switch = await add_door(Vector3(0, 1.5, 2), {"interactable.broadcast_events": true})
	var part = await add_part(AHEAD + AWAY, loud)
	var dock = add_dock({position = AWAY * 2.0})
	pawn.aim_at(switch.position)
	expect_answer(await use(switch), ACCEPTED)
	server(switch).interactable.state = &"on"
	await put_down(ASIDE + Vector3(0, 0, -0.15), await take(drawer))
	await put_down(dock.global_position, await take(part))
	pawn.aim_at(AHEAD)
	var crate = await hold_crate(AHEAD, loud)

	var late = start_joining()
	var events = [watch(stage.copy(switch, late).interactable.interacted)]
	for item in [drawer, part, crate]:
		var seen = stage.copy(item, late).manipulation
		events += [watch(seen.grip_started), watch(seen.grip_ended)]
	var travel = watch(stage.copy(drawer, late).manipulation.handle_changed)
	var occupants = watch(stage.copy(dock, late).occupant_changed)
	await catch_up(late)
	expect_eq(stage.copy(switch, late).interactable.state, &"on")
	expect_near(travel.last("fraction"), 0.5, 0.003)
	expect_everywhere_at(drawer, ASIDE + Vector3(0, 0, -0.15))
	expect_eq(occupants.all("occupant"), [stage.copy(part, late)])
	await expect_docked(part, dock)
	expect_held(crate)
	expect(events.all(func(heard): return heard.count == 0), "no event to be replayed")


func test_an_item_stays_in_step_through_fifty_dockings_and_a_reparenting():
	var dock = add_dock({snap_time = 0.0})
	var part = await add_part(AHEAD + AWAY)
	var palm = await add_near_hand(AHEAD + AWAY)
	var watcher = await join_late()
	var seen = watch(stage.copy(dock, watcher).occupant_changed)
	for lap in 50:
		await _take_and_dock(part, dock, palm)
		server(dock).undock()
	server(part).position = AHEAD + AWAY
	await settle()
	expect_eq(seen.count, 100, "changes that the watcher saw")
	expect_everywhere_at(part, server(part).global_transform)

	for copy in copies(part):
		copy.reparent(stage.copy(base, stage.machine_of(copy)))
	palm.position = part.global_position
	expect_answer(await grab(part, palm), ACCEPTED)
	await put_down(AHEAD + NEAR, palm)
	await expect_docked(part, dock)


func test_a_dock_and_its_part_may_be_reparented():
	var shelf = await add(func(): return Node3D.new(), ASIDE)
	var rack = await add_rack()
	for node in [rack.part, rack]:
		for copy in copies(node):
			copy.reparent(stage.copy(shelf, stage.machine_of(copy)))
	await settle()
	await expect_docked(shelf.get_node("Part"), rack.dock)


func test_the_occupant_stays_seated_when_the_connection_ends():
	var dock = add_dock()
	var part = await add_part(AHEAD + NEAR)
	stage.local.hang_up()
	await settle()
	base.position.y += 0.5
	await settle()
	expect_eq(dock.get_occupant(), part)
	expect_near(part.global_transform, dock.global_transform)
	expect(dock.undock(), "the new host to decide")


func _take_and_dock(part, dock, palm):
	palm.position = part.position
	palm.request_grab_target(part)
	await until(func(): return palm.get_held_target() == part)
	palm.position = AHEAD + NEAR
	palm.request_release()
	await until(func(): return dock.get_occupant() == part)
	await frames(4)
