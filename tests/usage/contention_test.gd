extends UseCase
## Several hands and one usable target.


func test_of_two_holds_begun_together_one_use_happens():
	var switch = await add_switch([{use_time = HOLD}])
	var rival = await add_rival()
	var uses = watch(server(switch).interactable.interacted)
	var stories = [press(), press(&"", rival)]
	await seconds(HOLD)
	await settle()
	expect_eq(uses.count, 1, "uses")
	stories.sort_custom(func(a, b): return a.reasons < b.reasons)
	expect_answers(stories[0], [ACCEPTED])
	expect_answers(stories[1], [InteractionSystem.REJECT_CLAIMED])
	expect_eq(stories[1].lines, ["hold_started", "hold_cleared", "action_completed"])
	expect_idle(hand)
	expect_idle(rival)


func test_a_hold_claims_nothing_so_a_quicker_one_wins():
	var switch = await add_switch([{id = &"pick", use_time = 2.0}, {id = &"kick", use_time = 0.1}])
	var rival = await add_rival()
	var story = press(&"pick")
	await settle()
	expect_eq(offered(rival), [&"pick", &"kick"])
	expect_answer(await use_option(switch, &"kick", rival), ACCEPTED)
	expect_answers(story, [InteractionSystem.REJECT_CLAIMED])


func test_one_player_giving_up_leaves_the_others_hold():
	await add_switch([{use_time = 0.5}])
	var rival = await add_rival()
	var stories = [press(), press(&"", rival)]
	await seconds(0.2)
	hand.release_interaction()
	await seconds(0.3)
	await settle()
	expect_answers(stories[0], [InteractionSystem.REJECT_CANCELLED])
	expect_answers(stories[1], [ACCEPTED])


func test_a_target_in_use_is_claimed_until_the_use_ends():
	var options = make_options([{ability = Task.new()}])
	var gadget = await add_gadget(AHEAD, {"interactable.options": options})
	var rival = await add_rival()
	await use(gadget, rival)
	expect_eq([hand.get_focused_target(), hand.can_use(gadget)], [null, false])
	expect_answer(await use(gadget), InteractionSystem.REJECT_CLAIMED)
	expect_answer(await grab(gadget), InteractionSystem.REJECT_CLAIMED)
	hand.cancel_use()
	await settle()
	expect_in_use(gadget, rival)
	rival.cancel_use()
	await settle()
	expect_answer(await use(gadget), ACCEPTED)


func test_taking_the_target_ends_anothers_hold():
	var gadget = await add_gadget(AHEAD, {"interactable.options": make_options([{use_time = 2.0}])})
	var rival = await add_rival()
	var story = press()
	await settle()
	expect_answer(await grab(gadget, rival), ACCEPTED)
	expect_answers(story, [InteractionSystem.REJECT_CLAIMED])


func test_the_last_use_goes_to_one_of_two_presses():
	var switch = await add_switch([{max_uses = 1}])
	var rival = await add_rival()
	var stories = [press(), press(&"", rival)]
	await settle()
	expect_eq((stories[0].reasons + stories[1].reasons).count(ACCEPTED), 1, "accepted")
	expect_eq(server(switch).interactable.get_use_count(&"use"), 1, "count")


func test_a_players_two_hands_use_two_targets_at_once():
	var high = place_switch([{ability = Task.new()}])
	var low = place_switch([{ability = Task.new()}], {}, Vector3(0.6, 1, -0.6))
	var near_hand = await add_near_hand(Vector3(0.4, 1, -0.6))
	await use(high)
	await use(low, near_hand)
	expect_in_use(high)
	expect_in_use(low, near_hand)


func test_a_scramble_leaves_every_start_with_one_end():
	if mode == "client":
		Stage.apply(stage.local.wire, {lag = 0.05, jitter = 0.04, loss = 0.15})
	var crank = {
		id = &"wind",
		use_time = 0.1,
		ability = Task.new(),
		interruption = InteractionOption.INTERRUPT_ON_RELEASE
	}
	var switch = await add_switch([crank, {id = &"tap"}])
	var hands = [hand, await add_rival(Wire.new(0.02, 0.05, 0.1))]
	await seconds(0.5)
	var stories = hands.map(func(each): return Story.new(each))
	var starts = watch(server(switch).interactable.use_started)
	var endings = watch(server(switch).interactable.use_ended)
	var random = RandomNumberGenerator.new()
	random.seed = 4
	var asked = [0, 0]
	for turn in 80:
		var i = random.randi_range(0, 1)
		var deed = random.randi_range(0, 3)
		if deed < 2:
			hands[i].request_interaction_with(_seen_by(hands[i], switch), [&"wind", &"tap"][deed])
			asked[i] += 1
		else:
			hands[i].call(["release_interaction", "cancel_use"][deed - 2])
		await frames(random.randi_range(0, 8))
		expect_less(starts.count - endings.count, 2, "running uses")
	for each in hands:
		each.release_interaction()
	await seconds(1.5)
	expect_more(starts.count, 5, "uses")
	expect_eq(endings.count, starts.count, "endings")
	expect_unused(switch)
	for i in 2:
		var lines = stories[i].lines
		expect_eq(stories[i].reasons.size(), asked[i], "answers")
		expect_eq(lines.count("hold_cleared"), lines.count("hold_started"), "cleared holds")
		expect_eq(lines.count("use_ended"), lines.count("use_started"), "ended uses")
		expect_idle(hands[i])
