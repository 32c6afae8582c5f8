extends DockCase
## Which parts a dock takes, and how it seats them.

var dock: Dock


func variants():
	return [{mode = "offline"}]


func before_each():
	await super()
	dock = add_dock()


func test_it_seats_a_part_once_the_hand_lets_go():
	var part = await add_part(AHEAD + AWAY, {rotation = Vector3(0, 0.5, 0)})
	var changes = copies(dock).map(func(copy): return watch(copy.occupant_changed))
	var palm = await take(part)
	await move_hand(AHEAD + NEAR, palm)
	expect_vacant(dock)
	expect(not server(dock).try_dock(server(part)), "a held part to be refused")
	await put_down(AHEAD + NEAR, palm)
	await expect_docked(part, dock)
	expect_everywhere(part, &"get_parent", stage.local.level)
	expect_eq(
		changes.map(func(heard): return heard.calls), copies(part).map(func(copy): return [[copy]])
	)


func test_a_grab_frees_the_seat_and_letting_go_there_fills_it_again():
	var part = await add_part(AHEAD + NEAR)
	var changes = watch(dock.occupant_changed)
	expect_answer(await grab(part), ACCEPTED)
	expect_vacant(dock)
	await drop()
	await settle()
	expect_eq(changes.all("occupant"), [null, part])


func test_it_catches_a_part_that_drifts_in():
	var part = await add_part(AHEAD + AWAY)
	server(part).linear_velocity = Vector3.LEFT
	await seconds(1.0)
	await expect_docked(part, dock)


func test_it_picks_up_a_sleeping_part_that_it_is_moved_to():
	var part = await add_part(ASIDE)
	await until(func(): return server(part).sleeping)
	configure(base, {position = ASIDE + NEAR})
	await seconds(0.5)
	await expect_docked(part, dock)


func test_the_radius_is_measured_to_the_parts_origin():
	var part = await add_part(AHEAD + Vector3(0.125, 0, 0))
	_expect_refused(part)
	server(part).position.x = 0.115
	await seconds(0.5)
	await expect_docked(part, dock)


func test_a_part_must_be_aligned_about_every_axis():
	var part = await add_part(AHEAD + AWAY)
	for axis in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		server(part).transform = Transform3D(Basis(axis, deg_to_rad(37.0)), AHEAD)
		await settle()
		_expect_refused(part)
	server(part).rotation = Vector3(0, 0, deg_to_rad(33.0))
	await seconds(0.5)
	await expect_docked(part, dock)


func test_a_tolerance_of_half_a_turn_takes_a_part_upside_down():
	configure(dock, {alignment_tolerance = PI})
	await expect_docked(await add_part(AHEAD + NEAR, {rotation = Vector3(0, 0, PI)}), dock)


func test_a_part_must_be_in_the_group_unless_none_is_asked_for():
	var crate = await add_crate(AHEAD + NEAR)
	_expect_refused(crate)
	configure(dock, {required_group = &""})
	await seconds(0.5)
	await expect_docked(crate, dock)


func test_it_does_not_reach_through_a_wall():
	configure(dock, {capture_radius = 0.5})
	var wall = await add_wall(AHEAD + Vector3(0, 0, -0.15))
	var part = await add_part(AHEAD + Vector3(0, 0, -0.3))
	_expect_refused(part)
	for copy in copies(wall):
		copy.free()
	expect(server(dock).try_dock(server(part)), "the part to be taken in the open")
	expect_eq(server(dock).get_occupant(), server(part))


func test_it_leaves_attached_driven_and_reserved_parts_alone():
	var bow = await hold_crate(AHEAD + Vector3(0, 0, 0.7))
	var parts = []
	for side in [-1, 0, 1]:
		parts.append(await add_part(AHEAD + Vector3(side * 0.3, 0.5, 0)))
	server(parts[0]).manipulation.attach_to_surface(stage.server.level)
	server(parts[1]).manipulation.set_external_driver(stage.server.level)
	InteractionSystem.reserve_linked(server(parts[2]), server(bow))
	configure(dock, {capture_radius = 1.0})
	await settle()
	parts.map(_expect_refused)


func test_it_leaves_a_handle_alone():
	var slider = {constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 1}
	_expect_refused(await add_part(AHEAD + NEAR, with_profile(slider)))


func test_it_holds_one_part_and_takes_the_next_when_that_goes():
	configure(dock, {capture_radius = 0.3})
	var first = await add_part(AHEAD)
	var second = await add_part(AHEAD + Vector3(0.2, 0, 0))
	expect(not server(dock).try_dock(server(second)), "a full dock to refuse")
	await expect_docked(first, dock)
	server(first).position = ASIDE
	await seconds(0.6)
	await expect_docked(second, dock)
	expect_everywhere_at(first, ASIDE)


func test_the_nearest_dock_wins_whichever_came_first():
	var other = add_dock({position = Vector3(0.15, 0, 0)})
	var part = await add_part(AHEAD + AWAY)
	var palm = await take(part)
	for case in [[0.085, other, dock], [0.065, dock, other]]:
		await put_down(AHEAD + Vector3(case[0], 0, 0), palm)
		await expect_docked(part, case[1])
		expect_vacant(case[2])
		palm.position = part.position
		await grab(part, palm)


func test_a_nearer_dock_that_does_not_fit_is_passed_over():
	add_dock({position = NEAR, required_group = &"battery"})
	await expect_docked(await add_part(AHEAD + NEAR), dock)


func test_a_part_eases_into_the_seat():
	configure(dock, {snap_time = 0.5})
	var part = await add_part(AHEAD + AWAY)
	var palm = await take(part)
	await move_hand(AHEAD + NEAR, palm)
	palm.request_release()
	var gaps = []
	await during(1.0, func(_time): gaps.append(gap(part.position, AHEAD)))
	for step in range(1, gaps.size()):
		expect_near(gaps[step - 1] - gaps[step], 0.005, 0.0055, "a frame's approach")
	await expect_docked(part, dock)


func test_with_no_snap_time_it_is_seated_at_once():
	configure(dock, {snap_time = 0.0})
	var part = await add_part(AHEAD + AWAY)
	server(part).position = AHEAD + NEAR
	expect(server(dock).try_dock(server(part)), "the part to be taken")
	await end_of_frame()
	expect_near(server(part).position, AHEAD)


func test_a_part_can_be_snatched_while_it_is_easing_in():
	configure(dock, {snap_time = 3.0})
	var part = await add_part(AHEAD + NEAR)
	var palm = await take(part)
	var grip = in_palm(part, palm)
	await move_hand(AHEAD + AWAY, palm)
	expect_vacant(dock)
	expect_everywhere_at(part, palm.get_grip_transform() * grip)


func test_freezing_a_part_makes_no_difference():
	var part = await add_part(AHEAD + AWAY, {freeze = true})
	server(part).position = AHEAD + NEAR
	var palm = await add_near_hand(AHEAD + Vector3(0, 0, 0.1))
	await settle()
	await expect_docked(part, dock)
	expect_eq(palm.get_focused_target(), part)
	var focus_changes = watch(palm.focus_changed)
	var changes = watch(dock.occupant_changed)
	var hovers = watch(dock.hover_changed)
	for undocks in [false, true]:
		if undocks:
			server(dock).undock()
		for frozen in [false, true, false, true]:
			server(part).freeze = frozen
			await seconds(0.12)
		expect_eq(changes.all("occupant"), [null] if undocks else [])
	expect_eq([focus_changes.count, hovers.count], [0, 0], "focus and hover events")


func _expect_refused(part):
	expect(not server(dock).try_dock(server(part)), "%s to be refused" % part.name)
	expect_vacant(dock)
