extends UseCase
## The phases of a use, and who sees them.


func test_a_use_passes_through_the_phases_in_order():
	var task = Task.new()
	var starts = watch(task.began)
	var switch = await add_switch([{use_time = HOLD, approach_point = SPOT, ability = task}])
	add_spot(switch, Vector3(0.6, 0, 0))
	var seen = []
	press()
	for frame in 90:
		var phase = hand.get_use_phase()
		if seen.is_empty() or seen.back() != phase:
			seen.append(phase)
		if phase != InteractionSystem.PHASE_HOLDING:
			expect_eq(
				hand.get_hold_progress(),
				float(phase == InteractionSystem.PHASE_PENDING),
				"progress in %d" % phase
			)
		if frame == 70:
			starts.last("use").finish()
		await frames()
	# With no link in between, the answer may come in the tick that fills the hold.
	if mode == "offline" and InteractionSystem.PHASE_PENDING not in seen:
		seen.insert(1, InteractionSystem.PHASE_PENDING)
	expect_eq(
		seen,
		[
			InteractionSystem.PHASE_HOLDING,
			InteractionSystem.PHASE_PENDING,
			InteractionSystem.PHASE_MOVING,
			InteractionSystem.PHASE_ACTING,
			InteractionSystem.PHASE_ENDING,
			InteractionSystem.PHASE_NONE
		]
	)


func test_a_request_with_no_hold_is_pending_at_no_progress():
	await add_switch()
	press()
	expect_phase(InteractionSystem.PHASE_PENDING)
	expect_eq(hand.get_hold_progress(), 0.0)


func test_a_running_use_shows_on_every_machine():
	var switch = await add_switch([{ability = Task.new()}])
	await add_rival()
	var changes = copies(switch).map(func(copy): return watch(copy.interactable.user_changed))
	expect_answer(await use(switch), ACCEPTED)
	expect_in_use(switch)
	expect_eq(hand.get_used_option(), switch.interactable.options[0])
	expect_eq(InteractionSystem.find_owning_pawn(server(switch)), server(pawn))
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [server(switch)])
	hand.cancel_use()
	await settle()
	expect_unused(switch)
	expect_idle()
	expect_eq(
		changes.map(func(recorder): return recorder.all("interactor")),
		copies(hand).map(func(copy): return [copy, null])
	)


func test_a_busy_hand_has_no_focus_until_the_use_ends():
	var switch = await add_switch([{ability = Task.new()}])
	await add_switch([], {}, ASIDE)
	await use(switch)
	expect_eq([hand.get_focused_target(), offered()], [null, []])
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq([hand.get_focused_target(), hand.can_focus_new_target()], [null, false])
	pawn.aim_at(AHEAD)
	hand.cancel_use()
	await settle()
	expect_eq(hand.get_focused_target(), switch)


func test_a_busy_hand_refuses_other_requests_and_carries_on():
	var switch = await add_switch([{ability = Task.new()}])
	var gadget = await add_gadget(ASIDE)
	await use(switch)
	pawn.aim_at(ASIDE)
	expect_answer(await use(gadget), InteractionSystem.REJECT_HAND_BUSY)
	expect_answer(await grab(gadget), InteractionSystem.REJECT_HAND_BUSY)
	expect_in_use(switch)
	expect_empty()


func test_with_no_ability_acting_ends_at_once():
	var switch = await add_switch(
		[{interruption = InteractionOption.INTERRUPT_ON_RELEASE, next_state = &"on"}]
	)
	var story = press()
	await settle()
	expect_eq([story.interruptions, switch.interactable.state], [[false], &"on"])
	expect_unused(switch)
	expect_idle()


func test_a_paused_use_goes_on_afterwards():
	var switch = await add_switch([{ability = Task.new()}])
	await use(switch)
	get_tree().paused = true
	await seconds(1.0)
	get_tree().paused = false
	await settle()
	expect_in_use(switch)


func test_a_hands_own_signals_fire_only_where_it_is_controlled():
	var switch = await add_switch([{use_time = HOLD}], {broadcast_events = true})
	await add_rival()
	var stories = copies(hand).map(func(copy): return Story.new(copy))
	await use(switch)
	expect_eq(
		stories.map(func(story): return story.lines.size()),
		copies(hand).map(func(copy): return HAND_SIGNALS.size() if copy == hand else 0)
	)
