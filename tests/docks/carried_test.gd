extends DockCase
## Docks on things that move: held items and players.

const SOCKET := Vector3(0.14, 0, 0)
## Just inside the pawn's capsule.
const HIP := Vector3(0.28, 1.0, 0)


func variants():
	return [{mode = "client"}]


func test_a_part_goes_into_a_held_item_and_rides_with_it():
	var engine = await hold_crate()
	var dock = add_dock({position = SOCKET}, engine)
	var part = await add_part(AHEAD + AWAY)
	await put_down(AHEAD + SOCKET + NEAR, await take(part))
	await join_late()
	for step in 10:
		pawn.camera.rotation += Vector3(0.02, 0.1, 0.05)
		await expect_riding(part, dock)
	await expect_docked(part, dock)


func test_the_other_hand_takes_a_part_out_of_a_held_item():
	var engine = await hold_crate()
	var rack = await add_rack({position = SOCKET}, engine)
	var palm = await add_near_hand(AHEAD + SOCKET + NEAR)
	expect_answer(await grab(rack.part, palm), ACCEPTED)
	await move_hand(palm.position + AWAY, palm)
	pawn.aim_at(ASIDE)
	await settle()
	expect_vacant(rack.dock)
	expect_everywhere_at(rack.part, AHEAD + SOCKET + AWAY)


func test_a_thrown_item_is_not_pushed_by_its_part():
	var engine = await hold_crate()
	var dock = add_dock({position = SOCKET}, engine)
	var part = await add_part(AHEAD + SOCKET + NEAR)
	await throw(Vector3(1, 0, 0))
	await seconds(0.5)
	expect_near(server(engine).linear_velocity, Vector3(1, 0, 0), 0.01)
	expect_near(server(engine).angular_velocity, Vector3.ZERO, 0.01)
	await expect_docked(part, dock)


func test_a_physics_hold_is_not_blocked_by_its_part():
	var physics = with_profile({movement = ManipulationProfile.MOVEMENT_PHYSICS})
	var engine = await hold_crate(AHEAD, physics)
	var dock = add_dock({position = SOCKET}, engine)
	var part = await add_part(AHEAD + SOCKET + NEAR)
	await move_hand(AWAY, hand, 0.3)
	await seconds(0.3)
	expect_near(server(engine).position, AHEAD + AWAY, 0.01)
	await expect_docked(part, dock)


func test_a_part_collides_with_its_old_host_again():
	var engine = await add_crate()
	var dock = add_dock({position = SOCKET}, engine)
	var part = await add_part(AHEAD + AWAY)
	var palm = await take(part)
	await put_down(AHEAD + SOCKET + NEAR, palm)
	await expect_docked(part, dock)
	await grab(part, palm)
	await put_down(AHEAD + AWAY * 2.0, palm)
	for body in [engine, part]:
		expect_eq(server(body).get_collision_exceptions(), [], "exceptions of " + body.name)


func test_a_dock_does_not_take_the_item_that_it_is_on():
	var part = await add_part(AHEAD)
	var dock = add_dock({position = NEAR}, part)
	await settle()
	expect(not server(dock).try_dock(server(part)), "a refusal")
	expect_vacant(dock)
	expect_everywhere_at(part, AHEAD)


func test_docks_never_form_a_ring():
	var parts = []
	var docks = []
	for index in 3:
		parts.append(await add_part(AHEAD + Vector3(0.2 * index, 0, 0)))
	for part in parts:
		docks.append(add_dock({position = Vector3(0.2, 0, 0), capture_radius = 2.0}, part))
	await seconds(1.0)
	var places = parts.map(func(part): return server(part).position)
	await seconds(0.3)
	expect_eq(docks.filter(func(dock): return dock.get_occupant() != null).size(), 2, "full docks")
	for index in 3:
		expect_everywhere_at(parts[index], places[index])


func test_a_holster_rides_with_the_player_and_does_not_trip_them():
	var holster = add_dock({position = HIP}, pawn)
	var part = await add_part(HIP + AWAY)
	await put_down(HIP + NEAR, await take(part))
	pawn.walks = true
	pawn.velocity = Vector3(3, 0, 0)
	await frames()
	var start = pawn.position
	for step in 20:
		await expect_riding(part, holster)
	expect_near(pawn.position - start, Vector3(1, 0, 0), 0.06, "the walk")
	await expect_docked(part, holster)


func test_a_holstered_part_does_not_hide_its_players_hand():
	await add_rack({"position": EYES + Vector3(0, 0, -0.4), "dock.locked": true}, pawn)
	var crate = await add_crate()
	expect_answer(await grab(crate, await add_near_hand(AHEAD)), ACCEPTED)


func test_a_holster_takes_its_part_back_however_it_was_let_go():
	var holster = await _add_holster()
	var palm = await take(holster.part)
	for let_go in [
		palm.request_release.bind(Vector3(0, 3, -8)),
		server(holster.part).manipulation.cancel_all_grips,
	]:
		await move_hand(AHEAD, palm)
		expect_vacant(holster.dock)
		let_go.call()
		await seconds(0.5)
		await expect_docked(holster.part, holster.dock)
		palm.position = HIP + NEAR
		expect_answer(await grab(holster.part, palm), ACCEPTED)


func test_a_holster_waits_for_the_last_hand():
	var holster = await _add_holster()
	var first = await take(holster.part)
	await move_hand(AHEAD, first)
	var second = await take(holster.part)
	await drop(first)
	expect_held(holster.part, second)
	await put_down(AHEAD, second)
	await expect_docked(holster.part, holster.dock)


func test_a_holster_gives_way_to_another_dock():
	var holster = await _add_holster()
	var dock = add_dock()
	await put_down(AHEAD + NEAR, await take(holster.part))
	await expect_docked(holster.part, dock)
	expect_vacant(holster.dock)


func test_a_holster_that_was_filled_meanwhile_lets_the_old_part_drop():
	var holster = await _add_holster()
	var palm = await take(holster.part)
	await move_hand(AHEAD, palm)
	var newcomer = await add_part(HIP + NEAR)
	await put_down(AHEAD, palm)
	await expect_docked(newcomer, holster.dock)
	expect_free(holster.part)


func test_a_holster_that_is_freed_meanwhile_lets_the_part_drop():
	var holster = await _add_holster()
	var palm = await take(holster.part)
	for copy in copies(holster.dock):
		copy.free()
	await put_down(AHEAD, palm)
	expect_free(holster.part)


func _add_holster():
	return await add_rack({"position": HIP, "dock.return_on_drop": true}, pawn)
