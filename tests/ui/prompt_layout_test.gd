extends "prompt_case.gd"
## Where the prompt is drawn, and how it looks.


func test_markup_stays_plain_and_long_text_stays_on_the_screen():
	var text = "[b]%s {0}[/b] "
	var long = {id = &"long", text = text.repeat(500), sub_text = "x".repeat(5000)}
	await add_door(AHEAD, _offering({text = text}, long))
	expect(text in _words(), "the text as it was written")
	expect_eq(_controls("RichTextLabel"), [])
	expect_less(_part("Stack").size.x, 450, "width")
	expect_less(_part("Stack").size.y, 220, "height")
	for label in _controls("Label"):
		expect(get_viewport().get_visible_rect().encloses(label.get_global_rect()), "it to fit")
		expect_more(label.get_visible_line_count(), 0, "lines")


func test_it_has_its_final_shape_in_the_first_frame():
	var long = {text = "Open the very old and remarkably heavy cellar door", use_time = 1.0}
	await add_door(ASIDE, _offering(long, {text = "Knock", sub_text = "Is anybody there?"}))
	await add_crate()
	for point in [ASIDE, AHEAD, ASIDE]:
		pawn.aim_at(point)
		hand.refresh_focus()
		await end_of_frame()
		var first = _part("Stack").get_global_rect()
		await frames(4)
		expect_eq(first, _part("Stack").get_global_rect())


func test_nothing_takes_the_mouse():
	await add_gadget()
	for control in _controls():
		expect_eq(control.mouse_filter, Control.MOUSE_FILTER_IGNORE, control.name)


func test_it_can_follow_the_target():
	prompt.placement = InteractionPrompt.Placement.PLACEMENT_TARGET
	var door = await add_door(AHEAD, {"interactable.position": Vector3(0.4, 0.3, 0.06)})
	var point = pawn.camera.unproject_position(door.interactable.global_position)
	var rect = _part("Stack").get_global_rect()
	expect_near(rect.get_center().x, point.x, 1.0)
	expect_near(rect.position.y, point.y + 48, 1.0)


func test_a_theme_changes_what_it_names_and_keeps_the_rest():
	await add_door()
	var before = _part("Menu").get_theme_stylebox(&"panel")
	var width = _label("Use").size.x
	prompt.theme = Theme.new()
	await frames(2)
	prompt.theme.set_font_size(&"font_size", &"InteractionText", 57)
	await frames(3)
	expect_more(_label("Use").size.x, 2.5 * width, "width")
	expect_eq(_label("Use").get_line_count(), 1, "lines")
	expect_eq(_part("Menu").get_theme_stylebox(&"panel"), before)


func test_split_screen_players_see_their_own_prompts():
	var views = [_add_view(), _add_view()]
	prompt.viewport = views[0]
	var other = PAWN.instantiate()
	other.position.x = 5
	var controls = InteractionDesktopInput.new()
	controls.device = 1
	other.hand.add_child(controls)
	other.hand.add_child(InteractionPrompt.new())
	views[1].add_child(other)
	await add_door()
	await add_crate(AHEAD + other.position)
	expect_eq([_words(views[0]), _words(views[1]), _words()], [["E", "Use"], ["X", "Take"], []])
	for view in views:
		expect_near(_part("Stack", view).get_global_rect().get_center().x, 200, 1.0)
	prompt.free()
	expect_eq(_words(views[0]), [])


func test_it_outlives_its_viewport():
	prompt.viewport = _add_view()
	await add_door()
	prompt.viewport.free()
	await frames(2)
	expect_eq(_words(), ["E", "Use"])


func test_a_bot_made_from_the_player_scene_shows_nothing():
	var bot = await add_rival()
	bot.add_child(InteractionPrompt.new())
	var crate = await add_crate()
	expect_eq(bot.get_focused_target(), crate)
	expect_eq(_words(), ["E", "Take"])


func _add_view():
	var view = SubViewport.new()
	view.size = Vector2i(400, 300)
	stage.local.level.add_child(view, true)
	return view
