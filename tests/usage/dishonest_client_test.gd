extends UseCase
## The server repeats every check for a client whose own copy of the scene is more generous.

var switch: Prop
var uses: Recorder


func variants():
	return [{mode = "client"}]


func test_a_hold_that_is_reported_early_is_too_short():
	await _add({use_time = 1.0})
	for use_time in [0.0, 0.1, 0.8]:
		switch.interactable.options = make_options([{use_time = use_time}])
		await _expect_refused(InteractionSystem.REJECT_HOLD_TOO_SHORT)


func test_the_servers_hand_sets_the_hold_time():
	await _add()
	server(hand).use_time = 1.0
	await _expect_refused(InteractionSystem.REJECT_HOLD_TOO_SHORT)


func test_an_option_that_the_server_does_not_offer_is_unavailable():
	await _add({id = &"open", required_state = &"unlocked"})
	for option in [{id = &"steal"}, {id = &"open"}, {id = &"open", use_time = HOLD}]:
		switch.interactable.options = make_options([option])
		await _expect_refused(InteractionSystem.REJECT_UNAVAILABLE)


func test_the_wrong_side_is_refused():
	await _add({side_from = -1.0, side_to = 1.0})
	for use_time in [0.0, HOLD]:
		switch.interactable.options = make_options([{use_time = use_time}])
		await _expect_refused(InteractionSystem.REJECT_BAD_SIDE)


func test_a_condition_that_was_removed_still_fails_with_the_servers_text():
	await _add({conditions = conditions(Unjammed.new())})
	jam(switch)
	switch.interactable.options = make_options([{}])
	await _expect_refused(InteractionSystem.REJECT_CONDITION_FAILED)
	expect_eq(hand.get_refusal_text(), STUCK)


func test_a_wider_cone_does_not_help():
	configure(hand, SEARCHES.cone)
	await _add({}, ASIDE)
	hand.interaction_angle = TAU
	await _expect_refused(InteractionSystem.REJECT_BAD_ANGLE)


func test_a_longer_reach_does_not_help():
	await _add({}, Vector3(0, 1.5, -4))
	switch.interactable.max_distance = 10.0
	for search in ["ray", "cone"]:
		configure(hand, SEARCHES[search])
		await _expect_refused(InteractionSystem.REJECT_NOT_REACHABLE)


func test_a_cooldown_or_count_that_was_removed_still_holds():
	for case in [
		[{cooldown = 60.0}, InteractionSystem.REJECT_COOLDOWN],
		[{max_uses = 1}, InteractionSystem.REJECT_UNAVAILABLE]
	]:
		await _add(case[0])
		switch.interactable.options = make_options([{}])
		expect_answer(await use(switch), ACCEPTED)
		expect_answer(await use_option(switch, &"use"), case[1])
		server(switch).free()


func test_options_in_another_order_are_still_known_by_their_ids():
	switch = await add_switch([{id = &"a", next_state = &"a"}, {id = &"b", next_state = &"b"}])
	switch.interactable.options = make_options([{id = &"b"}, {id = &"a"}])
	expect_answer(await use_option(switch, &"b"), ACCEPTED)
	expect_eq(switch.interactable.state, &"b")


func test_a_hold_that_is_sent_again_does_not_count_twice():
	await _add({use_time = HOLD})
	var wire = stage.local.wire
	var start = wire.up.history.size()
	await use(switch)
	for packet in wire.up.history.slice(start):
		wire.send(wire.up, packet)
	await seconds(2.0 * HOLD)
	expect_eq(uses.count, 1, "uses")
	expect_idle()


func test_a_client_cannot_reset_uses_or_cancel_for_another():
	await _add({max_uses = 1, ability = Task.new()})
	var rival = await add_rival()
	await use(switch, rival)
	expect_error("reset_uses", "server")
	switch.interactable.reset_uses()
	expect_error("cancel_use")
	stage.copy(rival, stage.local).cancel_use()
	await settle()
	expect_eq(server(switch).interactable.get_use_count(&"use"), 1, "count")
	expect_in_use(switch, rival)


func _add(option := {}, at := AHEAD):
	switch = await add_switch([option], {}, at)
	uses = watch(server(switch).interactable.interacted)


func _expect_refused(reason):
	await settle()
	expect_eq(hand.get_focused_target(), switch, "the client's focus")
	expect_answer(await ask(hand.request_interaction), reason)
	expect_eq(uses.count, 0, "uses")
	expect_unused(switch)
	expect_idle()
