extends UseCase
## A hand that finds the best target in view.


func before_each():
	await super()
	configure(hand, SEARCHES.cone)


func test_the_view_is_half_the_angle_each_way():
	var switch = await add_switch()
	for axis in [Vector3.UP, Vector3.RIGHT]:
		for degrees in [21.0, -21.0, 24.0, -24.0, 180.0]:
			pawn.camera.basis = Basis(axis, deg_to_rad(degrees))
			hand.refresh_focus()
			expect_eq(hand.get_focused_target() == switch, absf(degrees) < 22.5, str(degrees))


func test_the_server_allows_the_angle_tolerance_and_no_more():
	var switch = await add_switch()
	for case in [[31.0, ACCEPTED], [34.0, InteractionSystem.REJECT_BAD_ANGLE]]:
		pawn.camera.rotation.y = deg_to_rad(case[0])
		expect_answer(await use(switch), case[1])
	set_limit("angle_tolerance", deg_to_rad(15.0))
	expect_answer(await use(switch), ACCEPTED)


func test_a_targets_angle_replaces_the_hands():
	var switch = await add_switch([], {interaction_angle = TAU}, EYES + Vector3.BACK)
	expect_eq(hand.get_focused_target(), switch)
	expect_answer(await use(switch), ACCEPTED)
	configure(switch.interactable, {interaction_angle = deg_to_rad(5.0)})
	pawn.camera.rotation.y = deg_to_rad(165.0)
	expect_answer(await use(switch), InteractionSystem.REJECT_BAD_ANGLE)
	expect_eq(hand.get_focused_target(), null)


func test_the_components_position_is_what_must_be_in_view():
	var knob = AHEAD + Vector3(1.2, 0, 0)
	var settings = {"size": Vector3(3, 2, 0.1), "interactable.position": knob - AHEAD}
	var gate = await add_door(AHEAD, settings)
	expect_eq(hand.get_focused_target(), null)
	pawn.aim_at(knob)
	expect_answer(await use(gate), ACCEPTED)
	expect_eq(hand.get_focused_target(), gate)


func test_reach_ends_at_the_trace_distance():
	var switch = await add_switch([], {}, Vector3(0, 1.5, -3.6))
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(switch), InteractionSystem.REJECT_NOT_REACHABLE)
	pawn.position.z = -0.7
	await settle()
	expect_eq(hand.get_focused_target(), switch)


func test_a_wall_hides_a_target_and_leaves_the_focus_to_the_next():
	var hidden = place_switch()
	var other = place_switch([], {}, Vector3(0.55, 1.5, -1.5))
	await add_wall(Vector3(-0.35, 1.5, -1))
	expect_eq([hand.get_focused_target(), hand.get_usable_targets()], [other, [other]])
	expect_answer(await use(hidden), InteractionSystem.REJECT_NOT_REACHABLE)


func test_an_unusable_target_leaves_the_focus_to_the_next():
	var best = place_switch([], {usable_conditions = conditions(Unjammed.new()), priority = 5})
	var other = await add_switch([], {}, AHEAD + Vector3(0.5, 0, 0))
	expect_eq(hand.get_focused_target(), best)
	jam(best)
	await settle()
	expect_eq(hand.get_focused_target(), other)


func test_any_usable_target_in_view_can_be_named():
	place_switch([], {priority = 5})
	expect_answer(await use(await add_switch([], {}, AHEAD + Vector3(0.5, 0, 0))), ACCEPTED)


func test_a_press_with_no_focus_learns_why_not():
	var switch = place_switch([], {enabled = false}, AHEAD + Vector3(0.4, 0, 0))
	await settle()
	var answers = watch(hand.action_completed)
	expect_answer(await ask(hand.request_interaction), InteractionSystem.REJECT_UNAVAILABLE)
	expect_eq(answers.all("target"), [switch])


func test_the_filter_applies():
	configure(hand, {blocked_tags = PackedStringArray(["Cursed"])})
	var switch = await add_switch([], {tags = PackedStringArray(["Cursed.Idol"])})
	expect_eq([hand.get_focused_target(), hand.get_nearby_targets()], [null, []])
	expect_answer(await use(switch), InteractionSystem.REJECT_UNAVAILABLE)


func test_an_item_in_view_can_be_taken():
	var crate = await add_crate(AHEAD + Vector3(0.5, 0, 0))
	expect_eq([hand.get_focused_target(), offered()], [crate, []])
	expect_answer(await ask(hand.request_grab), ACCEPTED)
	expect_held(crate)


func test_an_item_out_of_view_cannot_be_taken():
	var crate = await add_crate(ASIDE)
	expect(
		(
			await grab(crate)
			in [InteractionSystem.REJECT_NOT_REACHABLE, InteractionSystem.REJECT_BAD_ANGLE]
		),
		"a refusal for the aim"
	)
	expect_free(crate)


func test_a_sweep_ends_one_focus_and_starts_the_next_in_one_update():
	var first = place_switch()
	var second = await add_switch([], {}, AHEAD + Vector3(-0.7, 0, 0))
	var changes = watch(hand.focus_changed)
	var heard = []
	first.interactable.focus_ended.connect(func(_by): heard.append(["end", _frame()]))
	second.interactable.focus_started.connect(func(_by): heard.append(["start", _frame()]))
	await during(0.5, func(time): pawn.camera.rotation.y = time)
	expect_eq(changes.calls, [[first, second]])
	expect_eq(heard, [["end", heard[0][1]], ["start", heard[0][1]]])


func test_shaking_a_small_item_among_targets_starts_no_focus():
	place_switch([], {}, Vector3(0.5, 1.5, -2.5))
	var cube = await hold_crate(AHEAD, {size = Vector3.ONE * 0.05})
	var changes = watch(hand.focus_changed)
	await during(5.0, func(time): pawn.camera.rotation.y = 0.17 * sin(3.0 * TAU * time))
	expect_eq(changes.count, 0, "focus changes")
	expect_held(cube)


func test_a_better_target_does_not_take_the_focus_from_a_hold():
	var switch = await add_switch([{use_time = 0.6}])
	var story = press()
	await add_switch([], {priority = 9}, AHEAD + Vector3(0.5, 0, 0))
	expect_eq(hand.get_focused_target(), switch)
	await until(func(): return story.reasons)
	expect_answers(story, [ACCEPTED])


func test_a_crowd_does_not_hide_the_best_target():
	for i in 80:
		place_switch([], {}, Vector3(-1.4 + 0.35 * (i % 9), 0.3 + 0.35 * floori(i / 9.0), 1))
	var switch = await add_switch([], {}, Vector3(0, 1.5, -2.8))
	expect_eq(hand.get_focused_target(), switch)
	expect_answer(await use(switch), ACCEPTED)


func _frame():
	return Engine.get_process_frames()
