extends PlayCase
## Using a target, or the item in hand.


class Locked:
	extends InteractableNode

	var asked := []

	func _can_interact(interactor, action):
		asked.append([interactor, action])
		return state == &"unlocked"


func test_a_use_reaches_the_server_once():
	var door = await add_door()
	var uses = watch(server(door).interactable.interacted)
	var answers = watch(hand.action_completed)
	await ask(hand.request_interaction)
	expect_eq(answers.calls, [[door, InteractionSystem.ACTION_INTERACT, true, ACCEPTED]])
	expect_eq(uses.all("interactor"), [server(hand)])
	expect_eq(uses.last("option").id, &"use")


func test_the_plain_option_can_be_named():
	var door = await add_door()
	expect_answer(await ask(hand.request_interaction.bind(&"use")), ACCEPTED)
	expect_answer(await ask(hand.request_interaction_with.bind(door, &"use")), ACCEPTED)


func test_a_plain_use_claims_nothing_afterwards():
	var door = await add_door()
	var rival = await add_rival()
	await use(door)
	expect(not InteractionSystem.is_claimed(server(door)), "no claim")
	expect_answer(await use(door, rival), ACCEPTED)


func test_a_door_decides_in_interacted_and_shows_in_state_changed():
	var door = await add_door()
	await add_rival()
	for copy in copies(door):
		copy.interactable.interacted.connect(func(_by, _option): copy.interactable.state = &"open")
		copy.interactable.state_changed.connect(func(_state): copy.position.y += 2.0)
	await use(door)
	expect_everywhere_at(door, AHEAD + Vector3(0, 2, 0))
	for copy in copies(door):
		expect_eq(copy.interactable.state, &"open")


func test_setting_the_same_state_says_nothing():
	var door = await add_door()
	var changes = watch(door.interactable.state_changed)
	for state in [&"open", &"open", &"", &""]:
		server(door).interactable.state = state
		await settle()
	expect_eq(changes.all("state"), [&"open", &""])


func test_a_first_state_is_announced_once_on_each_machine():
	var door = stage.place(DOOR, stage.local.level, {"interactable.state": &"ajar"})
	var changes = copies(door).map(func(copy): return watch(copy.interactable.state_changed))
	await settle()
	for recorder in changes:
		expect_eq(recorder.all("state"), [&"ajar"])


func test_an_empty_first_state_is_not_announced():
	var door = stage.place(DOOR, stage.local.level)
	var changes = watch(door.interactable.state_changed)
	await settle()
	expect_eq(changes.count, 0)


func test_enabled_reaches_every_machine():
	var door = await add_door()
	for enabled in [false, true]:
		server(door).interactable.enabled = enabled
		await settle()
		expect_eq([door.interactable.enabled, hand.can_use(door)], [enabled, enabled])


func test_with_an_item_in_hand_an_interaction_uses_the_item():
	var crate = await hold_crate()
	var door = await add_door(Vector3(0, 1.5, -2.5))
	var item_uses = watch(server(crate).manipulation.used)
	var door_uses = watch(server(door).interactable.interacted)
	var answers = watch(hand.action_completed)
	await ask(hand.request_interaction)
	expect_eq(answers.calls, [[crate, InteractionSystem.ACTION_INTERACT, true, ACCEPTED]])
	expect_eq(item_uses.calls, [[server(hand)]])
	expect_eq(door_uses.count, 0, "uses of the door")
	expect_held(crate)


func test_an_item_that_can_be_taken_can_also_be_used_where_it_lies():
	var gadget = await add_gadget()
	var uses = watch(server(gadget).interactable.interacted)
	expect_answer(await use(gadget), ACCEPTED)
	expect_eq(uses.count, 1)
	expect_free(gadget)


func test_a_script_decides_from_replicated_state():
	var door = await add_door(AHEAD, {"interactable.script": Locked})
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(door), InteractionSystem.REJECT_UNAVAILABLE)
	server(door).interactable.state = &"unlocked"
	await settle()
	expect_eq(hand.get_focused_target(), door)
	expect_answer(await use(door), ACCEPTED)
	var question = [server(hand), InteractionSystem.ACTION_INTERACT]
	expect(question in server(door).interactable.asked, "the server to ask about this hand's use")


func test_a_script_vetoes_grabs_too():
	var gadget = await add_gadget(AHEAD, {"interactable.script": Locked})
	expect_answer(await grab(gadget), InteractionSystem.REJECT_UNAVAILABLE)
	var question = [server(hand), InteractionSystem.ACTION_GRAB]
	expect(
		question in server(gadget).interactable.asked, "the server to ask about this hand's grab"
	)


func test_a_use_gets_the_distance_tolerance_and_a_grab_does_not():
	var gadget = await add_gadget(Vector3(0, 1.5, -3.35))
	expect_answer(await use(gadget), ACCEPTED)
	expect_answer(await grab(gadget), InteractionSystem.REJECT_NOT_REACHABLE)
	set_limit("distance_tolerance", 0.1)
	expect_answer(await use(gadget), InteractionSystem.REJECT_NOT_REACHABLE)
