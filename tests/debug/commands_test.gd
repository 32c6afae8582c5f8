extends "debug_case.gd"
## [method InteractionSystem.request_debug_command] where it is allowed.


func before_each():
	await super()
	if mode == "client":
		allow_remote_commands()


func test_no_claims():
	await expect_reply(send(&"claims"), true, ["Nothing is held"])


func test_claims_name_who_holds_reserves_and_uses():
	var crate = await hold_crate()
	var spare = await add_crate(ASIDE)
	InteractionSystem.reserve_linked(server(spare), server(crate))
	var switch = place_switch([{ability = Task.new()}], {}, Vector3(0.7, 1.5, -1.5))
	var rival = await add_rival()
	expect_answer(await use(switch, rival), ACCEPTED)
	var lines = [
		'%s" is held by "Level/%s/Camera/Hand" of peer %d' % [crate.name, pawn.name, pawn.player],
		'%s" is reserved through "Level/%s"' % [spare.name, crate.name],
		'%s" is used by "Level/%s/Camera/Hand"' % [switch.name, rival.find_pawn().name],
	]
	await expect_reply(send(&"claims"), true, lines)
	expect_words(await text_from(panel.request_claims), lines)


func test_reset_all_sends_a_held_item_home():
	var crate = await hold_crate()
	pawn.position.x += 1.0
	await settle()
	await expect_reply(send(&"reset_all"), true, ["reset"])
	await seconds(0.3)
	expect_empty()
	expect_everywhere_at(crate, AHEAD)


func test_many_claims_are_cut_short_and_counted():
	var crate = await hold_crate()
	var spares = range(120).map(
		func(index): return stage.place(CRATE, stage.local.level, {position = Vector3(index, 5, 5)})
	)
	await settle()
	for spare in spares:
		InteractionSystem.reserve_linked(server(spare), server(crate))
	var answers = send(&"claims")
	await expect_reply(answers, true, ["And 21 more"])
	expect_eq(answers[0][1].split("\n").size(), 101, "lines")


func test_a_long_name_in_another_script_arrives_whole_or_cut_between_letters():
	var crate = await hold_crate(AHEAD, {name = "箱".repeat(70)})
	var answers = send(&"claims")
	await expect_reply(answers, true, [crate.name])
	expect(char(0xFFFD) not in answers[0][1], "no broken letter")


func test_answers_come_in_the_order_of_asking():
	await hold_crate()
	var texts = []
	for command in [&"claims", &"reset_all", &"claims"]:
		InteractionSystem.request_debug_command(hand, command, func(_ok, text): texts.append(text))
	await settle()
	if expect_eq(texts.size(), 3, "answers"):
		expect_words(texts[0], ["held by"])
		expect_words(texts[2], ["Nothing is held"])


func test_it_answers_while_the_game_is_paused():
	process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await expect_reply(send(&"claims"), true)


func test_a_flood_gets_one_answer_each():
	tolerate_error("was refused")
	var all = []
	for frame in 20:
		for time in 100:
			all.append(send(&"claims"))
		await frames()
	await seconds(1.0)
	expect_eq(all.filter(func(answers): return answers.size() != 1).size(), 0, "unanswered")
	expect_eq(all[0][0][0], true, "the first")
	expect_words(all[99][0][1], ["Too many"])
	await expect_reply(send(&"claims"), true)
	await hold_crate()


func test_bad_arguments_get_one_error_and_no_answer():
	var answers = []
	var note = func(...answer): answers.append(answer)
	expect_error("request_debug_command", "claims", "restart")
	InteractionSystem.request_debug_command(hand, &"restart", note)
	expect_error("request_debug_command", "Callable")
	InteractionSystem.request_debug_command(hand, &"claims", Callable())
	var loose = Node.new()
	for odd in [null, 5, loose]:
		expect_error("request_debug_command", "in the tree")
		InteractionSystem.request_debug_command(odd, &"claims", note)
	loose.free()
	expect_error("request_debug_command", "in the tree")
	InteractionSystem.request_debug_command(loose, &"claims", note)
	await settle()
	expect_eq(answers, [], "answers")


func test_the_panel_wants_a_function():
	expect_error("request_claims()", "function")
	panel.request_claims(Callable())
	expect_error("request_reset_all()", "function")
	panel.request_reset_all(Callable())
	expect_words(await text_from(panel.request_reset_all), ["reset"])
