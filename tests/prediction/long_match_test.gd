extends RoughCase
## Joining late, docking again and again, and taking over from another player, all on rough wires.

const LOUD := {"manipulation.broadcast_events": true}


func test_a_late_joiner_matches_within_half_a_second_and_hears_no_event():
	var switch = await add_door(Vector3(0, 1.5, 2), {"interactable.broadcast_events": true})
	pawn.aim_at(switch.position)
	expect_answer(await use(switch), ACCEPTED)
	server(switch).interactable.state = &"on"
	var drawer = await add_drawer(ASIDE, LOUD)
	server(drawer).manipulation.set_handle_value(0.15)
	pawn.aim_at(AHEAD)
	var pair = await add_docked(Vector3(2, 1, 0))
	configure(pair[1], LOUD)
	var box = await hold_box(AHEAD, {}, LOUD)
	await glide({hand: Vector3(0, 0.5, 0)})

	var late = stage.add_client(RoughWire.new())
	var events = [watch(stage.copy(switch, late).interactable.interacted)]
	for item in [drawer, pair[1], box]:
		events.append(watch(stage.copy(item, late).manipulation.grip_started))
	await until(late.is_online)
	await seconds(0.5)
	expect_eq(stage.copy(switch, late).interactable.state, &"on")
	expect_near(stage.copy(drawer, late).manipulation.get_handle_value(), 0.15)
	expect_eq(stage.copy(pair[0], late).get_occupant(), stage.copy(pair[1], late))
	expect_held(box)
	for item in [drawer, pair[1], box]:
		expect_agreed(item)
	expect_eq(events.map(func(heard): return heard.count), [0, 0, 0, 0], "events")


func test_two_clients_take_turns_to_dock_an_item():
	var seat = AHEAD + Vector3(0, 0.5, 0)
	var dock = await add(func(): return Dock.new(), seat, {required_group = &"", snap_time = 0.0})
	var part = await add_box()
	var hands = [hand, await add_rival(RoughWire.new())]
	var answers = hands.map(func(each): return watch(each.action_completed))
	for lap in 10:
		var by = hands[lap % 2]
		var seen = stage.copy(part, stage.machine_of(by))
		await until(func(): return gap(seen.position, AHEAD) < 0.002 and by.can_grab(seen))
		by.request_grab_target(seen)
		await frames()
		by.position.y = 0.5
		await frames()
		by.request_release()
		await until(func(): return seen.manipulation.is_attached())
		expect_eq(server(dock).get_occupant(), server(part), "occupant")
		by.position.y = 0.0
		server(part).manipulation.reset_manipulation()
		await until(func(): return not seen.manipulation.is_attached())
	for heard in answers:
		expect_eq(heard.all("reason").count(ACCEPTED), 10, "accepted requests")

	for copy in copies(part):
		copy.reparent(stage.machine_of(copy).level)
	await settle()
	expect_answer(await grab(part), ACCEPTED)
	await glide({hand: Vector3(-0.4, 0, 0)})
	await drop()
	expect_posed(part, AHEAD + Vector3(-0.4, 0, 0))


func test_a_watcher_sees_the_next_holder_move_at_once():
	var box = await hold_box()
	await during(3.0, func(time): hand.position.y = 0.05 * sin(TAU * time) if time < 2.0 else 0.0)
	var taker = await add_rival(RoughWire.new())
	var seen = stage.copy(box, await add_client(RoughWire.new()))
	await settle()
	hand.request_release()
	await until(func(): return not InteractionSystem.is_claimed(server(box)))
	taker.request_grab_target(stage.copy(box, stage.machine_of(taker)))
	await until(taker.get_held_target)
	taker.position.y = 0.5
	var wave = func(_time): hand.position.y = -0.5
	var heights = await film(1.0, func(): return seen.position.y - AHEAD.y, wave)
	var delay = TICK * heights.find_custom(func(height): return height > 0.1)
	expect_figure("seconds until it shows", delay, stage.link.get_worst_round_trip() + 0.25)
	expect_more(heights.min(), -0.002, "the former holder's pull")
	expect_posed(box, AHEAD + Vector3(0, 0.5, 0))
