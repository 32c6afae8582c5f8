extends "panel_case.gd"
## Controls' handlers may do anything, and bad values get one clear error.


func variants():
	return [{mode = "offline"}]


func test_a_button_may_close_its_panel():
	start.pressed.connect(panel.queue_free)
	await click(spot(start))
	expect_eq([clicks.count, pointer.get_panel()], [1, null], "clicks and panel")


func test_a_button_may_remove_the_player_as_it_goes_down():
	start.button_down.connect(func(): pawn.get_parent().remove_child(pawn), CONNECT_ONE_SHOT)
	await click(spot(start))
	expect_eq([clicks.count, start.get_draw_mode()], [0, BaseButton.DRAW_NORMAL], "clicks and look")
	stage.local.level.add_child(pawn)
	await click(spot(start))
	expect_eq(clicks.count, 1, "later clicks")


func test_a_button_may_pause_the_game_and_ask_who_clicked():
	var hands = []
	start.pressed.connect(func(): hands.append(panel.get_active_hand()))
	start.pressed.connect(get_tree().set_pause.bind(true))
	await click(spot(start), headset.left)
	expect_eq(hands, [left], "hands")


func test_a_control_that_is_added_later_is_shown_too():
	var late = Button.new()
	late.position = Vector2(300, 160)
	late.size = Vector2(100, 60)
	panel.add_child(late)
	var late_clicks = watch(late.pressed)
	await click(spot(late))
	expect_eq(late_clicks.count, 1, "clicks")


func test_a_flattened_panel_is_passed_over():
	await aim(spot(start))
	panel.scale = Vector3(1, 0, 1)
	await frames(2)
	expect_eq(pointer.get_panel(), null, "panel")


func test_bad_values_change_nothing():
	var attempts = [
		[panel, "size", Vector2(0, 1)],
		[panel, "pixels_per_metre", NAN],
		[pointer, "ray_length", -1.0],
		[pointer, "beam_width", INF],
		[pointer, "tracked_fingertip", "tip"],
	]
	for attempt in attempts:
		var before = attempt[0].get(attempt[1])
		expect_error(attempt[1], str(attempt[2]))
		attempt[0].set(attempt[1], attempt[2])
		expect_eq(attempt[0].get(attempt[1]), before, attempt[1])


func test_wrong_scenes_name_their_fix():
	var stray = InteractionPointer.new()
	expect_error("must be a child of an InteractorNode")
	add_child(stray)
	expect(not stray.press(), "no press")
	expect_eq(panel._get_configuration_warnings(), [], "a good panel's warnings")
	var empty = InteractionPanel.new()
	empty.size = Vector2(8, 4)
	add_child(empty)
	expect_eq(empty._get_configuration_warnings().size(), 2, "warnings")
	expect_eq(empty.get_content_viewport().size, Vector2i(4096, 2048), "pixels")
