extends "debug_case.gd"
## What the panel shows, and what its keys, buttons and methods do.


func test_the_key_opens_and_closes_it():
	var toggles = watch(panel.toggled)
	expect_eq(shown(), "", "text at first")
	expect(tap(KEY_F3), "the key to be taken")
	await frames(2)
	expect_words(shown(), ["F3", "HANDS", "CLAIMS", "RECENT ANSWERS", "TRAFFIC"])
	tap(KEY_F3, {echo = true})
	tap(KEY_F3, {ctrl_pressed = true})
	tap(KEY_F3)
	expect_eq(shown(), "", "text once closed")
	expect_eq(toggles.all("is_open"), [true, false], "toggles")


func test_keys_can_be_changed_or_turned_off():
	panel.toggle_key = KEY_F9
	panel.release_key = KEY_NONE
	expect(not tap(KEY_F3) and tap(KEY_F9) and panel.open, "only the new key to open it")
	expect(not tap(KEY_F5) and not tap(KEY_NONE), "no key to release")


func test_the_other_keys_are_the_games_while_it_is_closed():
	var crate = await hold_crate()
	expect_eq([tap(KEY_F4), tap(KEY_F5), tap(KEY_F6)], [false, false, false], "taken keys")
	await settle()
	expect_held(crate)


func test_the_keys_of_the_open_panel():
	allow_remote_commands()
	var crate = await hold_crate()
	pawn.position.x += 1.0
	panel.open = true
	await settle()
	tap(KEY_F4)
	tap(KEY_F5)
	await settle()
	expect_free(crate)
	expect_words(shown(), ["dropped %s" % crate.name])
	expect_eq(sketches().size(), 1, "drawn hands")
	tap(KEY_F6)
	await seconds(0.5)
	expect_everywhere_at(crate, AHEAD)
	expect_words(shown(), ["has been reset"])
	await until(func(): return "has been reset" not in shown(), 5.0)


func test_the_buttons_do_what_the_keys_do():
	var crate = await hold_crate()
	var viewport = _move_to_viewport(Vector2i(640, 480))
	panel.open = true
	await settle()
	for button in find_all("Button", panel).slice(0, 2):
		for pressed in [true, false]:
			var click = InputEventMouseButton.new()
			var at = button.get_global_rect().get_center()
			Stage.apply(click, {button_index = MOUSE_BUTTON_LEFT, position = at, pressed = pressed})
			viewport.push_input(click, true)
	await settle()
	expect(panel.drawing, "drawing")
	expect_free(crate)


func test_it_follows_focus_and_grip():
	allow_remote_commands()
	panel.open = true
	var crate = await add_crate()
	await settle()
	expect_words(shown(), ["(this peer): focus on %s" % crate.name, hand.explain(null)])
	await grab(crate)
	await until(func(): return "is held by" in shown())
	expect_words(shown(), ["holds %s" % crate.name, "grab %s: accepted" % crate.name])


func test_status_names_the_state_of_each_hand():
	var switch = await add_switch([{use_time = 2.0}])
	var off = await add_near_hand(ASIDE, {active = false})
	var lost = await add_near_hand(ASIDE)
	lost.set_tracking_valid(false)
	press()
	await seconds(0.5)
	var states = ["%s (this peer): inactive" % off.name, "%s (this peer): untracked" % lost.name]
	expect_words(panel.get_status(), states + ["PHASE_HOLDING 2", "on %s" % switch.name])


func test_status_with_no_hand_says_what_to_add():
	pawn.free()
	expect_words(panel.get_status(), ["no hand", "InteractorNode"])


func test_a_chosen_hand_is_the_one_explained():
	await add_crate()
	panel.hand = await add_near_hand(ASIDE, {active = false})
	expect_words(panel.get_status(), [panel.hand.explain(null)])
	expect("can be taken" not in panel.get_status(), "no word of the other hand")
	panel.hand.free()
	expect_words(panel.get_status(), ["can be taken"])


func test_answers_are_recorded_while_closed_and_outlive_their_target():
	var switch = await add_switch([{conditions = conditions(Unjammed.new())}])
	var title = switch.name
	await use(switch)
	jam(switch)
	await use(switch)
	switch.free()
	await drop()
	var lines = panel.get_recent_answers().split("\n")
	if expect_eq(lines.size(), 3, "lines"):
		expect_words(lines[0], ["release nothing: REJECT_INVALID_TARGET"])
		expect_words(lines[1], ["use %s: REJECT_CONDITION_FAILED" % title, STUCK])
		expect_words(lines[2], ["use %s: accepted" % title, pawn.name])


func test_only_the_latest_answers_are_kept():
	for time in 40:
		hand.request_grab()
		await frames()
	panel.open = true
	await settle()
	expect_eq(panel.get_recent_answers().split("\n").size(), 32, "lines")
	expect_words(shown(), ["and 28 more"])


func test_release_ends_grips_and_uses():
	var crate = await hold_crate()
	var switch = await add_switch([{ability = Task.new()}], {}, ASIDE)
	var other = await add_near_hand(ASIDE + Vector3.RIGHT * 0.25)
	expect_answer(await use(switch, other), ACCEPTED)
	expect_words(panel.release_hands(), ["dropped %s" % crate.name, "ended its use"])
	await settle()
	expect_free(crate)
	expect_unused(switch)
	expect_words(panel.release_hands(), ["No hand"])


func test_names_and_texts_stay_plain_and_untranslated():
	var translation = Translation.new()
	translation.locale = TranslationServer.get_locale()
	translation.add_message("HANDS", "MAINS")
	TranslationServer.add_translation(translation)
	var condition = Unjammed.new()
	condition.failure_text = "[color=red]100%s[/color]"
	var switch = await add_switch([{conditions = conditions(condition)}])
	jam(switch)
	await use(switch)
	panel.open = true
	await settle()
	expect_words(shown(), [condition.failure_text])
	expect_eq(find_all("RichTextLabel", panel), [], "controls that read markup")
	expect(find_all("Label", panel).all(func(label): return label.atr("HANDS") == "HANDS"))
	TranslationServer.remove_translation(translation)


func test_it_works_while_the_game_is_paused():
	process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
	tap(KEY_F3)
	await settle()
	expect_words(shown(), ["(this peer): paused"])


func test_it_stays_inside_a_small_viewport():
	var viewport = _move_to_viewport(Vector2i(320, 200))
	Stage.apply(panel, {open = true, on_right = true, layer = 7})
	await add_crate(AHEAD, {name = "Long".repeat(40)})
	await settle()
	var frame = find_all("PanelContainer", panel)[0]
	expect(Rect2(Vector2.ZERO, viewport.size).encloses(frame.get_rect()), str(frame.get_rect()))
	expect_eq(frame.get_parent().layer, 7, "layer")


func test_outside_the_tree_it_says_so_and_comes_back():
	panel.open = true
	await settle()
	stage.local.level.remove_child(panel)
	for text in [panel.get_status(), panel.release_hands(), await text_from(panel.request_claims)]:
		expect_words(text, ["not in the tree"])
	stage.local.level.add_child(panel)
	var crate = await hold_crate()
	expect_eq(panel.get_recent_answers().count("grab"), 1, "recorded grabs")
	expect_words(shown(), ["holds %s" % crate.name])


func test_a_copy_of_an_open_panel_has_one_view():
	Stage.apply(panel, {open = true, drawing = true})
	await settle()
	var twin = panel.duplicate()
	stage.local.level.add_child(twin)
	await settle()
	expect_eq(shown(twin).count("HANDS"), 1, "views")
	expect_eq(twin.get_child_count(), 0, "children that a game sees")


func _move_to_viewport(size: Vector2i) -> SubViewport:
	var viewport = SubViewport.new()
	viewport.size = size
	stage.local.level.add_child(viewport)
	panel.reparent(viewport)
	return viewport
