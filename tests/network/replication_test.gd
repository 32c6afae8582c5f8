extends PlayCase
## What other machines see and hear, with the player as a client and as the host.

const EVENTS := {
	manipulation = ["grip_started", "used", "grip_ended"],
	interactable = ["interacted", "grabbed", "released"],
}

var watcher: Machine


func variants():
	return combine({mode = ["client", "host"]})


func before_each():
	await super()
	watcher = await add_client()


func test_events_stay_on_the_server_by_default():
	var gadget = await add_gadget()
	var heard = copies(gadget).map(_listen)
	await _cause_every_event(gadget)
	for i in heard.size():
		var expected = 1 if copies(gadget)[i] == server(gadget) else 0
		for event in heard[i]:
			expect_eq(heard[i][event].count, expected, event)


func test_broadcast_events_fire_once_on_every_machine():
	var loud = {"manipulation.broadcast_events": true, "interactable.broadcast_events": true}
	var gadget = await add_gadget(AHEAD, loud)
	var heard = copies(gadget).map(_listen)
	await _cause_every_event(gadget)
	for i in heard.size():
		for event in heard[i]:
			expect_eq(
				heard[i][event].calls.map(func(call): return call[0]), [copies(hand)[i]], event
			)
		expect_eq(heard[i].interacted.last("option").id, &"use")
		expect_near(heard[i].grip_ended.last("linear"), Vector3.UP, 0.01)


func test_each_component_decides_whether_its_events_are_broadcast():
	var gadget = await add_gadget(AHEAD, {"manipulation.broadcast_events": true})
	var heard = _listen(stage.copy(gadget, watcher))
	await _cause_every_event(gadget)
	expect_eq([heard.grip_started.count, heard.grabbed.count], [1, 0])


func test_focus_and_answers_stay_with_the_controller():
	var crate = await add_crate(ASIDE)
	var recorders = []
	for machine in stage.machines.filter(func(other): return other != stage.local):
		var its_hand = stage.copy(hand, machine)
		recorders += [watch(its_hand.focus_changed), watch(its_hand.action_completed)]
		recorders.append(watch(stage.copy(crate, machine).manipulation.focus_started))
	pawn.aim_at(ASIDE)
	await settle()
	await grab(crate)
	for recorder in recorders:
		expect_eq(recorder.calls, [])


func test_a_hand_is_moved_to_its_pose_on_other_machines():
	var near_hand = await add_near_hand(Vector3(0.3, 1, -0.3))
	near_hand.transform = Transform3D(Basis.from_euler(Vector3(1, 2, 3)), Vector3(-0.4, 1.8, -0.5))
	pawn.position.x = 2.0
	await settle()
	expect_everywhere_at(near_hand, near_hand.global_transform)


func test_clients_do_not_simulate_items():
	var crate = await add_crate(Vector3(3, 5, 0), {gravity_scale = 1.0})
	var seen = stage.copy(crate, watcher)
	await during(3.0, func(_time): expect(seen.freeze, "the client's body to be frozen"))
	expect_less(seen.position.y, 0.2, "height")
	expect_everywhere_at(crate, server(crate).global_transform)


func test_an_item_that_physics_wakes_is_followed():
	var crate = await add_crate(Vector3(3, 0.15, 0), {gravity_scale = 1.0})
	await until(func(): return server(crate).sleeping, 5.0)
	await seconds(1.0)
	server(crate).apply_central_impulse(Vector3(3, 2, 0))
	await seconds(3.0)
	expect_more(server(crate).position.x, 3.5, "x")
	expect_everywhere_at(crate, server(crate).global_transform)


func test_others_see_a_flying_item_move_smoothly():
	var crate = await hold_crate()
	var seen = stage.copy(crate, watcher)
	await throw(Vector3(0, 0, -3))
	for frame in 60:
		var before = seen.position
		await frames()
		expect_near(seen.position - before, Vector3(0, 0, -3) * TICK, 1.5 * TICK, "step")


func test_others_see_a_carried_item_in_the_hand_that_they_see():
	var crate = await hold_crate()
	var grip = in_palm(crate)
	var seen = stage.copy(crate, watcher)
	var seen_hand = stage.copy(hand, watcher)
	for frame in 60:
		pawn.position.x += 3.0 * TICK
		pawn.camera.rotation.y += TICK
		await frames()
		expect_near(in_palm(seen, seen_hand), grip, 0.01)


func test_resting_targets_cost_no_bytes():
	await seconds(1.0)
	var bare = await _count_bytes_for(2.0)
	for i in 20:
		stage.place(GADGET, stage.local.level, {position = Vector3(i, 3, 5)})
	await seconds(2.0)
	expect_less(await _count_bytes_for(2.0), bare + 20, "bytes")


func test_a_freed_level_target_goes_on_every_machine():
	var doomed = copies(await add_crate()) + copies(await add_door(ASIDE))
	for target in doomed.filter(func(copy): return copy == server(copy)):
		target.queue_free()
	await settle()
	expect_eq(doomed.filter(is_instance_valid).size(), 0, "copies left")


func test_a_spawned_target_is_left_to_its_spawner():
	var spawned = _spawn_crate(stage.machines)
	await settle()
	var seen = stage.copy(spawned, watcher)
	server(spawned).free()
	await settle()
	expect(is_instance_valid(seen), "the client's copy to stay")


func test_a_target_that_reaches_a_client_late_catches_up():
	var spawned = _spawn_crate(stage.machines.filter(func(other): return other != watcher))
	await settle()
	expect_answer(await grab(spawned), ACCEPTED)
	pawn.aim_at(ASIDE)
	await settle()
	_spawn_crate([watcher])
	await settle()
	expect_held(spawned)
	expect_everywhere_at(spawned, ASIDE)


func _spawn_crate(machines):
	var crates = machines.map(func(_machine): return CRATE.instantiate())
	for i in machines.size():
		crates[i].position = AHEAD
		machines[i].level.add_child(crates[i])
	return crates[0]


func _count_bytes_for(duration):
	var before = watcher.wire.down.bytes
	await seconds(duration)
	return watcher.wire.down.bytes - before


func _listen(gadget):
	var recorders = {}
	for component in EVENTS:
		for event in EVENTS[component]:
			recorders[event] = watch(Signal(gadget.get(component), event))
	return recorders


func _cause_every_event(gadget):
	await use(gadget)
	await grab(gadget)
	await ask(hand.request_interaction)
	await throw(Vector3.UP)
