extends PhysicalCase
## Saves of what hands carry by springs, of what swings, and of a ragdoll.

const Dummy := preload("dummy.gd")


func test_a_team_goes_on_carrying():
	var crate = place_load(Vector3(0, 0.4, -2), Vector3(1, 0.8, 1.2), 60, stock("heavy_object"))
	var team = [player, await add_desktop((await add_machines(1))[0], Vector3(0, 0, -4))]
	await settle()
	for index in 2:
		expect_answer(await take(crate, Vector3(0, 0.4, 0.5 - index), team[index]), ACCEPTED)
	await look(0, 0.4, 0.3, team)
	await seconds(1.2)
	var carried = server(crate).global_transform
	var saved = save()
	server(crate).manipulation.cancel_all_grips()
	await seconds(0.6)

	restore(saved)
	await seconds(1.0)
	for copy in copies(crate):
		expect_eq(copy.manipulation.get_hand_count(), 2, "hands")
		expect_near(copy.global_transform, carried, 0.01)


func test_a_door_goes_on_swinging():
	var door = place_load(Vector3(-0.5, 1.02, -1.5), Vector3(1, 2, 0.05), 20, stock("door"))
	configure(door.get_node("Shape"), {position = Vector3(0.5, 0, 0)})
	await settle()
	expect_answer(await take(door, Vector3(0.85, 0, 0.025)), ACCEPTED)
	await during(0.3, func(_time): hand.turn_held(Vector3.UP, 1.5 * TICK))
	hand.request_release()
	await until(func(): return not server(door).manipulation.is_held())
	var saved = save()
	var at_saving = server(door).manipulation.get_handle_value()
	await seconds(2.5)
	var at_rest = server(door).manipulation.get_handle_value()
	expect_more(at_rest, at_saving + 0.2, "the angle that it coasted to")

	restore(saved)
	expect_near(server(door).manipulation.get_handle_value(), at_saving, 1e-4)
	await seconds(2.5)
	expect_near(door.manipulation.get_handle_value(), at_rest, 0.03)


func test_a_ragdoll_lies_as_it_lay_is_still_held_and_stands_as_it_stood():
	var settings = {position = Vector3(0, 0.12, -1.6), begins_limp = false}
	var dummy = stage.place(Dummy.new, stage.local.level, settings.merged(stock("ragdoll")))
	await settle()
	var untouched = save()
	aim(dummy.bone("LeftHand").global_position)
	await frames(2)
	expect_answer(await grab(dummy.simulator), ACCEPTED)
	await look(0, 0.2, 0.3)
	await seconds(1.0)
	var saved = save()
	var places = server(dummy).bones.map(func(bone): return bone.global_position)

	restore(untouched)
	await settle()
	expect_empty()
	for copy in copies(dummy):
		expect(not copy.simulator.is_simulating_physics(), "no limp body")
		expect_near(copy.drawn[7].origin, Vector3(-0.8, 0.12, -2.15), 0.001, "the hand as drawn")

	restore(saved)
	await seconds(0.7)
	expect_eq(hand.get_held_target(), dummy.simulator, "the held target")
	for index in places.size():
		expect_near(dummy.bones[index].global_position, places[index], 0.05, "bone %d" % index)
