extends MountCase
## Game code that launches, freezes or moves an item.

const ELSEWHERE := Transform3D(Basis(Vector3.UP, 1.0), Vector3(4, 2, -3))


func test_simulation_starts_with_the_given_velocities_from_any_state():
	var crate = await add_crate(AHEAD, {freeze = true})
	var manipulation = server(crate).manipulation
	for prepare in [
		manipulation.sync_transform,
		manipulation.attach_to_surface.bind(server(base)),
		manipulation.set_external_driver.bind(server(base)),
	]:
		prepare.call()
		await settle()
		var start = crate.position
		manipulation.set_free_simulation(true, Vector3.UP, Vector3(0, 2, 0))
		await settle()
		expect_near(server(crate).linear_velocity, Vector3.UP, 0.01)
		expect_near(server(crate).angular_velocity, Vector3(0, 2, 0), 0.01)
		expect_more(crate.position.y, start.y + 0.05, "the height that the player sees")
		expect_everywhere(crate.manipulation, &"is_attached", false)
		expect_everywhere(crate.manipulation, &"is_externally_driven", false)


func test_stopping_the_simulation_holds_it_in_the_air():
	var crate = await add_crate(AHEAD + Vector3.UP * 3.0, {gravity_scale = 1.0})
	server(crate).manipulation.set_free_simulation(false)
	var place = server(crate).transform
	await join_late()
	expect_everywhere_at(crate, place)
	server(crate).gravity_scale = 0.0
	server(crate).manipulation.set_free_simulation(true)
	await settle()
	expect_everywhere_at(crate, place)
	expect_free(crate)


func test_a_launch_as_it_enters_the_tree_is_kept():
	var crate = stage.place(CRATE, stage.local.level, {position = AHEAD, freeze = true})
	server(crate).manipulation.set_free_simulation(true, Vector3.UP)
	await settle()
	expect_near(server(crate).linear_velocity, Vector3.UP, 0.01)


func test_a_launch_from_grip_ended_replaces_the_throw():
	var crate = await hold_crate()
	var manipulation = server(crate).manipulation
	manipulation.grip_ended.connect(
		manipulation.set_free_simulation.bind(true, Vector3.UP).unbind(5)
	)
	await throw(Vector3.LEFT)
	expect_near(server(crate).linear_velocity, Vector3.UP, 0.01)


func test_moving_a_frozen_or_sleeping_item_needs_no_call():
	var frozen = await add_crate(AHEAD, {freeze = true})
	var asleep = await add_crate(ASIDE)
	await until(func(): return server(asleep).sleeping)
	server(frozen).global_transform = ELSEWHERE
	server(asleep).position = AHEAD
	await settle()
	expect_everywhere_at(frozen, ELSEWHERE)
	await join_late()
	expect_everywhere_at(frozen, ELSEWHERE)
	expect_everywhere_at(asleep, AHEAD)
	expect_eq(hand.get_focused_target(), asleep)


func test_a_slow_creep_is_noticed():
	var crate = await add_crate(AHEAD, {freeze = true})
	await during(1.0, func(_time): server(crate).position.x += 0.0001)
	await settle()
	expect_everywhere_at(crate, server(crate).position)


func test_an_item_moved_just_after_its_release_stays_there():
	var crate = await hold_crate()
	var move = server(crate).set_global_transform.bind(ELSEWHERE)
	server(crate).manipulation.grip_ended.connect(move.unbind(5))
	await drop()
	await settle()
	expect_everywhere_at(crate, ELSEWHERE)


func test_a_held_item_stays_in_the_hand():
	var crate = await hold_crate()
	server(crate).global_transform = ELSEWHERE
	await settle()
	expect_held(crate)
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))


func test_a_resting_item_rides_with_its_parent():
	var crate = stage.place(CRATE, base, {freeze = true})
	await grab(crate)
	await drop()
	server(crate).manipulation.set_free_simulation(false)
	await settle()
	for step in 20:
		configure(base, {position = AHEAD + Vector3.RIGHT * 0.1 * step})
		await expect_riding(crate, base)
