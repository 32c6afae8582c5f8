extends KitCase
## A held item's own options.


func hold_tool(options: Array, settings := {}) -> Prop:
	var all := options.map(func(own): return option(own.merged({for_holder = true})))
	var item := await add_gadget(AHEAD, settings.merged({"interactable.options": all}))
	expect_answer(await grab(item), ACCEPTED)
	return item


func hold_flashlight() -> Prop:
	var on := {id = &"on", required_state = &"off", next_state = &"on", predict_use = true}
	var off := {id = &"off", required_state = &"on", next_state = &"off", predict_use = true}
	on.conditions = [within(&"battery", 0.01)]
	var begins := {"interactable.state": &"off", "interactable.shared_values": {battery = 1.0}}
	return await hold_tool([on, off], begins)


func press(id := &"") -> int:
	var answer := await ask(hand.request_interaction.bind(id))
	hand.release_interaction()
	return answer


func test_it_is_offered_only_to_the_holder() -> void:
	var options := [option({id = &"read"}), option({id = &"fire", for_holder = true})]
	var item := await add_gadget(AHEAD, {"interactable.options": options})
	var used := watch(server(item).manipulation.used)
	var acts := watch(server(item).interactable.interacted)
	expect_eq(hand.get_options(), options.slice(0, 1), "options of the focus")
	expect_answer(await press(&"fire"), InteractionSystem.REJECT_UNAVAILABLE)
	await grab(item)
	expect_eq(hand.get_held_options(), options.slice(1), "held options")
	expect('can be used with the option "fire"' in hand.explain(item), hand.explain(item))
	for id: StringName in [&"read", &"unknown"]:
		expect_answer(await press(id), InteractionSystem.REJECT_UNAVAILABLE)
	expect_answer(await press(), ACCEPTED)
	expect_eq([acts.all("option"), used.count], [options.slice(1), 0], "uses and used")


func test_an_item_with_no_such_option_still_emits_used() -> void:
	var item := await add_gadget()
	await grab(item)
	var used := watch(server(item).manipulation.used)
	expect_answer(await press(&"anything"), ACCEPTED)
	expect_eq([used.count, hand.get_held_options()], [1, []], "used and held options")


func test_reload_does_not_fire_and_the_trigger_does_not_reload() -> void:
	var gun := await hold_gun(1)
	var acts := watch(server(gun).interactable.interacted)
	hand.request_interaction()
	hand.release_interaction()
	await settle()
	expect_answer(await press(), InteractionSystem.REJECT_CONDITION_FAILED)
	expect_eq(hand.get_held_options().map(func(one): return one.id), [&"reload"], "on offer")
	expect_eq(hand.get_held_options(true).size(), 2, "all held options")
	expect_answer(await press(&"reload"), ACCEPTED)
	await seconds(0.5)
	await settle()
	expect_eq(acts.all("option").map(func(one): return one.id), [&"fire", &"reload"], "uses")
	expect_value(gun, &"ammo", 1)


func test_a_predicted_use_shows_within_one_tick_and_once() -> void:
	var light := await hold_flashlight()
	var states := copies(light).map(func(copy): return watch(copy.interactable.state_changed))
	var shown := copies(light).map(func(copy): return watch(copy.interactable.use_shown))
	for state: StringName in [&"on", &"off", &"on"]:
		hand.request_interaction()
		await frames()
		expect_eq(light.interactable.state, state, "state a tick after the press")
		await frames(6)
	await settle()
	expect_eq(states[0].all("state"), [&"on", &"off", &"on"], "states")
	for index in shown.size():
		expect_eq(shown[index].all("option").map(func(one): return one.id), [&"on", &"off", &"on"])
		expect_eq(shown[index].last("interactor"), copies(hand)[index], "interactor")
		expect_eq(copies(light)[index].interactable.state, &"on", "last state")


func test_a_refused_prediction_goes_back() -> void:
	var light := await hold_flashlight()
	var states := watch(light.interactable.state_changed)
	server(light).interactable.set_shared_value(&"battery", 0.0)
	expect_answer(await press(), InteractionSystem.REJECT_CONDITION_FAILED)
	expect_eq(states.all("state"), [&"on", &"off"] if mode == "client" else [], "states")
	for copy: Prop in copies(light):
		expect_eq(copy.interactable.state, &"off", "state")


func test_a_door_can_be_predicted_too() -> void:
	var open := option({next_state = &"open", predict_use = true, max_uses = 1})
	var door := await add_door(AHEAD, {"interactable.options": [open]})
	var states := watch(door.interactable.state_changed)
	hand.request_interaction()
	await frames()
	expect_eq(door.interactable.state, &"open", "state")
	expect(not hand.can_use(door), "its one use to be spent")
	await settle()
	expect_eq(states.count, 1, "changes")


func test_every_use_is_shown_once_on_every_peer() -> void:
	var door := await add_door()
	if mode == "client":
		await add_client(roughen(Wire.new()))
		await settle()
	var shown := copies(door).map(func(copy): return watch(copy.interactable.use_shown))
	await use(door)
	for seen: Recorder in shown:
		expect_eq(seen.all("option").map(func(one): return one.id), [&"use"], "shown")


func test_a_hold_is_predicted_only_once_it_is_complete() -> void:
	var kit := await hold_tool([{use_time = 0.4, predict_use = true, value_changes = {heals = 1}}])
	hand.request_interaction()
	await seconds(0.2)
	expect_near(hand.get_hold_progress(), 0.5, 0.1, "progress")
	hand.release_interaction()
	await settle()
	expect_value(kit, &"heals", null)
	hand.request_interaction()
	for frame in 27:
		pawn.position.x += 0.05
		await frames()
	expect_eq(kit.interactable.get_shared_value(&"heals"), 1, "heals at the end of the hold")
	await settle()
	expect_value(kit, &"heals", 1)


func test_a_spray_lasts_while_the_button_is_down_and_the_can_is_held() -> void:
	var spray := {ability = InteractionAbility.new(), interruption = 1, predict_use = true}
	var can := await hold_tool([spray])
	var endings := watch(server(can).interactable.use_ended)
	for stop: Callable in [hand.release_interaction, hand.request_stow, hand.request_release]:
		if not hand.has_requested_grip():
			await equip(0)
		hand.set_use_amount(0.6)
		hand.request_interaction()
		await lead(pawn, [pawn.position + Vector3.RIGHT * 2.0], 40)
		await settle()
		for copy: Prop in copies(can):
			expect_near(copy.interactable.get_user().get_use_amount(), 0.6, 0.003, "amount")
		stop.call()
		await settle()
		for copy: Prop in copies(can):
			expect_eq(copy.interactable.get_user(), null, "user")
	expect_eq(endings.all("interrupted"), [true, true, true], "interrupted")


func test_handlers_see_the_tool_where_the_player_had_it() -> void:
	var gun := await hold_gun()
	configure(hand, {grab_offset = Vector3.FORWARD})
	var seen := []
	server(gun).interactable.interacted.connect(
		func(..._all): seen.append(server(gun).global_transform)
	)
	await during(0.5, func(_time): pawn.camera.rotate_y(0.05))
	await end_of_frame()
	var pressed := gun.global_transform
	hand.request_interaction()
	hand.release_interaction()
	await during(0.8, func(_time): pawn.camera.rotate_y(0.05))
	if expect_eq(seen.size(), 1, "uses"):
		expect_near(seen[0], pressed, 0.002, "the gun")


func test_recoil_kicks_the_item_on_this_peer_and_fades() -> void:
	var gun := await hold_gun()
	var rest := in_palm(gun)
	gun.manipulation.apply_recoil(Vector3(0, 0, 0.05), Vector3(0.2, 0, 0))
	await end_of_frame()
	expect_near(
		in_palm(gun), rest * Transform3D(Basis(Vector3.RIGHT, 0.2), Vector3(0, 0, 0.05)), 0.01
	)
	await seconds(0.16)
	expect_near(in_palm(gun), rest, 0.0001, "afterwards")
	expect_error("the offset of apply_recoil() must be finite")
	gun.manipulation.apply_recoil(Vector3.INF, Vector3.ZERO)


func test_use_while_holding_offers_every_option() -> void:
	configure(hand, {grab_offset = Vector3.DOWN})
	var door := await add_door()
	await hold_gun()
	expect_answer(await use(door), InteractionSystem.REJECT_HAND_BUSY)
	configure(hand, {use_while_holding = true})
	await settle()
	expect_eq(hand.get_focused_target(), door, "focus")
	expect_answer(await use(door), ACCEPTED)
