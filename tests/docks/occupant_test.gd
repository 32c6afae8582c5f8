extends DockCase
## The initial occupant, locking, and every way out of a dock.

const AUTHORED := {
	gravity_scale = 1.0,
	collision_layer = 0b101,
	collision_mask = 0b011,
	linear_damp = 0.02,
	angular_damp = 0.7,
	freeze = false,
	freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC,
}


func variants():
	return [{mode = "offline"}]


func test_the_initial_occupant_is_seated_whatever_its_group_even_when_locked():
	var rack = await add_rack({"dock.required_group": &"battery", "dock.locked": true})
	await join_late()
	await expect_docked(rack.part, rack.dock)


func test_the_initial_occupant_falls_when_dropped_and_can_be_taken_again():
	var rack = await add_rack()
	await put_down(AHEAD + AWAY, await take(rack.part))
	await seconds(1.0)
	expect_less(rack.part.global_position.y, 0.1, "the height")
	await take(rack.part)
	expect_vacant(rack.dock)


func test_a_late_joiner_does_not_seat_an_initial_occupant_that_has_left():
	var rack = await add_rack({"part.gravity_scale": 0.0})
	await put_down(AHEAD + AWAY, await take(rack.part))
	await join_late()
	expect_vacant(rack.dock)
	expect_everywhere(rack.part.manipulation, &"is_attached", false)
	expect_everywhere_at(rack.part, AHEAD + AWAY)


func test_a_late_joiner_sees_a_dock_empty_whose_initial_occupant_was_freed():
	var rack = await add_rack()
	server(rack.part).free()
	await join_late()
	expect_vacant(rack.dock)


func test_a_reset_returns_the_initial_occupant_to_where_the_dock_now_is():
	var rack = await add_rack()
	await move_hand(AHEAD + AWAY, await take(rack.part))
	configure(base, {position = ASIDE})
	server(rack.part).manipulation.reset_manipulation()
	await seconds(0.5)
	await expect_docked(rack.part, rack.dock)


func test_reset_all_swaps_a_guest_for_the_initial_occupant():
	var guest = await add_part(ASIDE)
	var rack = await add_rack()
	await move_hand(AHEAD + AWAY, await take(rack.part))
	await put_down(AHEAD, await take(guest))
	await expect_docked(guest, rack.dock)
	InteractionSystem.reset_all(stage.server.level)
	await seconds(0.5)
	await expect_docked(rack.part, rack.dock)
	expect_everywhere_at(guest, ASIDE)


func test_two_docks_cannot_share_an_initial_occupant():
	var rack = stage.place(RACK, base)
	var other = add_dock({position = AWAY})
	for copy in copies(other):
		copy.initial_occupant = stage.copy(rack.part, stage.machine_of(copy))
	tolerate_error("initial_occupant", 2)
	await seconds(0.5)
	var occupants = [rack.dock.get_occupant(), other.get_occupant()]
	expect_eq(occupants.count(rack.part), 1, "docks that hold the part")


func test_a_locked_dock_keeps_its_part():
	var rack = await add_rack()
	server(rack.dock).locked = true
	await join_late()
	expect(copies(rack.dock).all(func(copy): return copy.locked), "it to be locked everywhere")
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await grab(rack.part), InteractionSystem.REJECT_UNAVAILABLE)
	await expect_docked(rack.part, rack.dock)
	server(rack.dock).locked = false
	await settle()
	expect_answer(await grab(rack.part), ACCEPTED)


func test_a_locked_dock_takes_nothing_until_it_is_unlocked():
	var dock = add_dock({locked = true})
	var part = await add_part(AHEAD + NEAR)
	expect(not server(dock).try_dock(server(part)), "a refusal")
	await until(func(): return server(part).sleeping)
	server(dock).locked = false
	await seconds(0.5)
	await expect_docked(part, dock)


func test_undock_drops_the_part_even_when_locked():
	var rack = await add_rack({"dock.locked": true})
	expect(server(rack.dock).undock(), "a part to come out")
	expect(not server(rack.dock).undock(), "nothing to come out of an empty dock")
	await seconds(0.5)
	expect_vacant(rack.dock)
	expect_free(rack.part)
	expect_less(rack.part.global_position.y, 1.0, "the height")


func test_an_undocked_part_is_taken_again_only_after_it_has_left():
	var dock = add_dock()
	var part = await add_part(AHEAD, with_profile({simulate_on_release = false}))
	server(dock).undock()
	await seconds(0.5)
	expect_vacant(dock)
	expect(server(part).freeze, "a frozen body")
	for place in [AHEAD + AWAY, AHEAD + NEAR]:
		server(part).position = place
		await seconds(0.4)
	await expect_docked(part, dock)


func test_an_undocked_part_is_taken_again_after_a_grab():
	var dock = add_dock()
	var part = await add_part(AHEAD)
	server(dock).undock()
	await put_down(AHEAD, await take(part))
	await expect_docked(part, dock)


func test_a_launch_takes_the_part_out():
	var rack = await add_rack({"part.gravity_scale": 0.0})
	server(rack.part).manipulation.set_free_simulation(true, Vector3.UP * 3.0)
	await seconds(0.5)
	expect_vacant(rack.dock)
	expect_more(rack.part.global_position.y, 2.0, "the height")


func test_a_dock_whose_focused_part_is_freed_is_empty_at_once_and_takes_another():
	var dock = add_dock()
	var part = await add_part(AHEAD)
	expect_eq(hand.get_focused_target(), part)
	var changes = watch(dock.occupant_changed)
	server(part).free()
	await frames()
	expect_eq(server(dock).get_occupant(), null)
	var next = await add_part(AHEAD + NEAR)
	await expect_docked(next, dock)
	expect_eq(hand.get_focused_target(), next)
	expect_eq(changes.all("occupant"), [null, next])


func test_freeing_a_locked_dock_lets_its_part_go():
	var rack = await add_rack({"dock.locked": true, "part.gravity_scale": 0.0})
	for copy in copies(rack.dock):
		copy.free()
	await settle()
	expect_free(rack.part)
	expect_everywhere(rack.part.manipulation, &"is_attached", false)
	expect_answer(await grab(rack.part), ACCEPTED)


func test_a_part_is_as_authored_after_two_hands_have_taken_it_out():
	var dock = add_dock()
	var bar = await add_part(AHEAD, AUTHORED.merged({size = Vector3(0.4, 0.1, 0.1)}))
	var left = await add_near_hand(AHEAD)
	var right = await add_near_hand(AHEAD)
	for order in [[left, right], [right, left]]:
		await expect_docked(bar, dock)
		left.position = AHEAD + Vector3(-0.15, 0, 0.08)
		right.position = AHEAD + Vector3(0.15, 0, 0.08)
		expect_answer(await grab(bar, left), ACCEPTED)
		expect_answer(await grab(bar, right), ACCEPTED)
		pawn.position.z = 0.6
		await drop(order[0])
		order[1].request_release()
		await _expect_free_fall(server(bar))
		pawn.position.z = 0.0
		server(bar).transform = Transform3D(Basis(), AHEAD)
		server(bar).linear_velocity = Vector3.ZERO
		await seconds(0.5)


func _expect_free_fall(body):
	await until(func(): return body.manipulation.get_hand_count() == 0)
	await seconds(0.5)
	expect_near(AHEAD.y - body.position.y, 1.2, 0.1, "the fall in half a second")
	for property in AUTHORED:
		expect_near(float(body.get(property)), float(AUTHORED[property]), 1e-6, property)
