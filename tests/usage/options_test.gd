extends UseCase
## Several options on one target: which are on offer, and which one a request means.

const APPLE := [
	{id = &"collect", next_state = &"collected"}, {id = &"consume", next_state = &"eaten"}
]
const DOOR_OPTIONS := [
	{id = &"unlock", required_state = &"locked", next_state = &"shut"},
	{id = &"open", required_state = &"shut", next_state = &"open"},
	{id = &"lock", required_state = &"shut", next_state = &"locked"},
	{id = &"knock"},
]


func test_a_target_with_no_options_offers_a_plain_use():
	await add_switch()
	expect_eq(offered(), [&"use"])
	expect_eq(hand.get_options()[0].text, "Use")


func test_a_request_means_the_named_option_or_else_the_first():
	var apple = await add_switch(APPLE)
	var uses = watch(server(apple).interactable.interacted)
	expect_eq(hand.get_options(), apple.interactable.options)
	await ask(hand.request_interaction.bind(&"consume"))
	expect_eq(apple.interactable.state, &"eaten")
	await ask(hand.request_interaction)
	expect_eq(apple.interactable.state, &"collected")
	expect_eq(ids(uses.all("option")), [&"consume", &"collect"])


func test_the_state_selects_the_options():
	var door = await add_switch(DOOR_OPTIONS, {state = &"locked"})
	expect_eq(offered(), [&"unlock", &"knock"])
	await use(door)
	expect_eq(offered(), [&"open", &"lock", &"knock"])
	await use(door)
	expect_eq(offered(), [&"knock"])
	expect_answer(await use(door), ACCEPTED)
	expect_eq(door.interactable.state, &"open")


func test_an_option_that_is_not_on_offer_is_unavailable():
	var door = await add_switch(DOOR_OPTIONS, {state = &"locked"})
	for id in [&"open", &"use", &"Unlock", StringName("x".repeat(40))]:
		expect_answer(await use_option(door, id), InteractionSystem.REJECT_UNAVAILABLE)
	expect_eq(door.interactable.state, &"locked")


func test_a_target_with_nothing_on_offer_gets_no_focus():
	var door = await add_switch([{required_state = &"shut"}])
	expect_eq([hand.get_focused_target(), hand.can_use(door), offered()], [null, false, []])
	expect_answer(await ask(hand.request_interaction), InteractionSystem.REJECT_UNAVAILABLE)


func test_options_changed_fires_only_on_a_real_change():
	var changes = watch(hand.options_changed)
	var door = await add_switch(DOOR_OPTIONS, {state = &"open"})
	for state in [&"broken", &"locked", &"locked"]:
		server(door).interactable.state = state
		await settle()
		hand.refresh_focus()
	await use_option(door, &"knock")
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq(changes.all("options").map(ids), [[&"knock"], [&"unlock", &"knock"], []])


func test_another_target_with_the_same_ids_and_other_texts_is_a_change():
	await add_switch([{text = "Ring"}])
	await add_switch([{text = "Knock"}], {}, ASIDE)
	var changes = watch(hand.options_changed)
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq(changes.all("options").map(func(options): return options[0].text), ["Knock"])


func test_options_may_be_replaced_or_added_while_playing():
	var apple = await add_switch()
	configure(apple.interactable, {options = make_options(APPLE)})
	await settle()
	expect_eq(offered(), [&"collect", &"consume"])
	var peel = make_option({id = &"peel"})
	for copy in copies(apple):
		if peel not in copy.interactable.options:
			copy.interactable.options.append(peel)
	expect_answer(await use_option(apple, &"peel"), ACCEPTED)
	expect_eq(offered(), [&"collect", &"consume", &"peel"])


func test_empty_slots_are_skipped_and_an_empty_id_is_use():
	var switch = await add_switch([null, {id = &"kick"}, null, {id = &"", next_state = &"on"}])
	expect_eq(hand.get_options().size(), 2, "options")
	expect_answer(await use_option(switch, &"use"), ACCEPTED)
	expect_eq(switch.interactable.state, &"on")


func test_a_hand_with_an_item_is_offered_only_what_allows_that():
	var key = await hold_crate(Vector3(0, 1.5, -0.8))
	var door = await add_switch([{id = &"open"}, {id = &"unlock", allow_while_holding = true}])
	var door_uses = watch(server(door).interactable.interacted)
	var key_uses = watch(server(key).manipulation.used)
	expect_eq([hand.get_focused_target(), offered()], [door, [&"unlock"]])
	expect_answer(await ask(hand.request_interaction), ACCEPTED)
	expect_eq([ids(door_uses.all("option")), key_uses.count], [[&"unlock"], 0])
	expect_answer(await use(key), ACCEPTED)
	expect_answer(await use_option(door, &"open"), InteractionSystem.REJECT_HAND_BUSY)
	expect_eq([door_uses.count, key_uses.count], [1, 1])
	expect_held(key)


func test_a_hand_keeps_its_item_through_a_hold_and_an_interrupted_use():
	var key = await hold_crate(Vector3(0, 1.5, -0.8))
	var option = {allow_while_holding = true, use_time = HOLD, ability = Task.new()}
	var door = await add_switch([option])
	expect_answer(await ask(hand.request_interaction), ACCEPTED)
	expect_in_use(door)
	hand.cancel_use()
	await settle()
	expect_unused(door)
	expect_held(key)
