extends "panel_case.gd"
## A pointer's ray is the mouse of the panel that it meets.


func variants():
	return [{mode = "client"}]


func test_it_hovers_and_leaves():
	expect_eq([pointer.get_panel(), pointer.get_end_point()], [null, null], "panel and end")
	await aim(spot(start))
	expect(start.is_hovered() and not sound.is_hovered(), "only the start button to be hovered")
	expect_eq([pointer.get_panel(), panel.get_active_hand()], [panel, right], "panel and hand")
	expect_near(pointer.get_end_point(), spot(start))
	expect_near(panel.pixel_to_world(start.get_global_rect().get_center()), spot(start))
	await aim(PLACE + Vector3.UP)
	expect(not start.is_hovered(), "no hover")
	expect_eq([pointer.get_panel(), panel.get_active_hand()], [null, null], "panel and hand")


func test_one_pull_is_one_click_on_this_machine_and_no_use():
	var remote_clicks = watch(server(panel).get_node("%Start").pressed)
	await aim(spot(start))
	await button(1.0)
	expect(pointer.is_pressing() and clicks.count == 0, "a press with no click yet")
	await button(0.0)
	await settle()
	expect_eq([clicks.count, remote_clicks.count], [1, 0], "clicks here and on the server")
	expect_eq(controller.pulses.size(), 1, "pulses")
	expect_requests([])


func test_a_press_must_begin_and_end_on_the_button():
	await button(1.0)
	await aim(spot(start))
	await button(0.0)
	await button(1.0)
	await aim(spot(sound))
	await button(0.0)
	expect_eq([clicks.count, sound.button_pressed], [0, false], "clicks")


func test_it_drags_a_slider_and_on_past_the_edge():
	await aim(spot(volume, 0.25))
	await button(1.0)
	expect_near(volume.value, 25.0, 2.0)
	await aim(spot(volume, 0.75) + Vector3.DOWN * 0.5)
	await button(0.0)
	await aim(spot(volume, 0.1))
	expect_near(volume.value, 75.0, 2.0)


func test_it_chooses_from_a_drop_down_list():
	var level = panel.get_node("%Level")
	await click(spot(level))
	var list = level.get_popup()
	expect(list.visible, "the list to be open")
	var pixel = Vector2(list.position) + Vector2(list.size) * Vector2(0.5, 0.7)
	await aim(panel.pixel_to_world(pixel))
	expect_eq(list.get_focused_item(), 1, "hovered item")
	await click(panel.pixel_to_world(pixel))
	expect_eq([level.selected, list.visible], [1, false], "choice and list")


func test_a_scaled_turned_and_resized_panel_is_clicked_in_the_right_place():
	panel.rotation = Vector3(-0.4, 0.6, 0.3)
	panel.scale = Vector3(1.8, 0.7, 1.0)
	panel.size = Vector2(1.5, 1.0)
	panel.pixels_per_metre = 500.0
	await click(spot(start, 0.02))
	await click(spot(start, -0.02))
	expect_eq(clicks.count, 1, "clicks")
	expect_eq(start.get_parent().size, Vector2(750, 500), "the page's size")


func test_a_panel_that_moves_under_a_still_ray_is_dragged():
	await aim(spot(volume, 0.25))
	await button(1.0)
	panel.position.x -= 0.25
	await frames(2)
	expect_near(volume.value, 75.0, 2.0)


func test_two_pointers_take_turns_and_neither_spoils_the_others_press():
	await aim(spot(volume, 0.25))
	await button(1.0)
	var left_answers = watch(left.action_completed)
	await click(spot(start), headset.left)
	await aim(spot(volume, 0.5))
	await button(0.0)
	expect_near(volume.value, 50.0, 2.0)
	expect_eq(clicks.count, 0, "clicks during the drag")
	await click(spot(start), headset.left)
	await settle()
	expect_eq([clicks.count, left_answers.count], [1, 0], "clicks and requests")
	expect(start.is_hovered(), "a still pointer not to take the hover")
	await aim(spot(sound))
	expect(sound.is_hovered(), "a moving pointer to take the hover")


func test_a_hidden_disabled_far_or_reversed_panel_takes_no_click():
	for settings in [{visible = false}, {enabled = false}, {rotation = Vector3(0, PI, 0)}]:
		Stage.apply(panel, settings)
		await click(spot(start))
		Stage.apply(panel, {visible = true, enabled = true, rotation = Vector3.ZERO})
	pointer.ray_length = 1.0
	await click(spot(start))
	expect_eq(clicks.count, 0, "clicks")
	pointer.ray_length = 2.0
	await click(spot(start))
	expect_eq(clicks.count, 1, "clicks")


func test_the_nearer_of_two_panels_hides_the_other_even_when_disabled():
	var far_clicks = clicks
	await add_menu(stage.local.level, {position = PLACE + Vector3.BACK * 0.01})
	await click(spot(start))
	panel.enabled = false
	await click(spot(start))
	expect_eq([clicks.count, far_clicks.count], [1, 0], "clicks")


func test_a_wall_blocks_the_ray_and_a_hand_pushed_through_it():
	var wall = await add_wall(Vector3(0, 1.3, -1), {size = Vector3(3, 2, 0.02)})
	await click(spot(start))
	controller.move(Vector3(0, 1.3, -1.5))
	await click(spot(start))
	expect_eq([clicks.count, pointer.get_end_point()], [0, null], "clicks and end")
	wall.collision_layer = 2
	right.collision_mask = 1
	await click(spot(start))
	expect_eq(clicks.count, 1, "clicks through a layer that the hand ignores")


func test_the_wall_that_it_hangs_on_and_the_other_hands_item_do_not_block():
	await add_wall(PLACE + Vector3.FORWARD * 0.01)
	var between = RIGHT_REST.lerp(spot(start), 0.4)
	var shield = await add_ball(between)
	headset.left.move(between)
	await squeeze(1.0, headset.left)
	expect_held(shield, left)
	await click(spot(start))
	expect_eq(clicks.count, 1, "clicks")


func test_what_the_hand_touches_comes_before_a_panel():
	var door = await add_door(RIGHT_REST + Vector3.RIGHT * 0.15, {size = SMALL})
	var uses = watch(server(door).interactable.interacted)
	await click(spot(start))
	await settle()
	expect_eq([uses.count, clicks.count], [1, 0], "uses and clicks")


func test_the_hand_on_the_frame_uses_it_and_the_other_hand_clicks():
	var frame = await add_item(
		RIGHT_REST + Vector3.FORWARD * 0.1, {}, {size = Vector3(0.7, 0.5, 0.04)}
	)
	await add_menu(frame)
	var uses = watch(server(frame).manipulation.used)
	await squeeze()
	expect_held(frame, right)
	await click(spot(start))
	await settle()
	expect_eq([uses.count, clicks.count, pointer.get_panel()], [1, 0, null], "uses, clicks, panel")
	headset.left.move(spot(start) + panel.global_basis.z * 0.1)
	await click(spot(start), headset.left)
	expect_eq(clicks.count, 1, "clicks")


func test_the_beam_shows_a_distant_focus_until_it_is_taken():
	configure(right, {distance_grab = true})
	controller.move(Transform3D(Basis(Vector3.UP, -PI / 2.0), RIGHT_REST))
	await add_ball(RIGHT_REST + Vector3.RIGHT * 2.0)
	var hit = RIGHT_REST + Vector3.RIGHT * 1.95
	var shaft = pointer.get_node("Beam/Shaft")
	expect(shaft.is_visible_in_tree(), "a beam")
	expect_near(shaft.to_global(Vector3.DOWN * 0.5), RIGHT_REST, 0.002, "its start")
	expect_near(shaft.to_global(Vector3.UP * 0.5), hit, 0.002, "its end")
	expect_eq(server(pointer).get_end_point(), null, "the end on the server")
	await squeeze()
	expect(not shaft.is_visible_in_tree(), "no beam while holding")
	await squeeze(0.0)
	expect(right.get_focused_target() and not shaft.is_visible_in_tree(), "no beam to what is near")


func test_a_pause_menu_works_while_the_game_is_paused():
	for node in [panel, pointer, input]:
		node.process_mode = Node.PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await click(spot(start))
	expect_eq(clicks.count, 1, "clicks")


func test_a_viewport_of_ones_own_keeps_its_paths():
	panel.free()
	panel = InteractionPanel.new()
	panel.position = PLACE
	var viewport = SubViewport.new()
	start = Button.new()
	start.size = Vector2(100, 100)
	viewport.add_child(start)
	panel.add_child(viewport)
	stage.local.level.add_child(panel)
	clicks = watch(start.pressed)
	await click(spot(start))
	expect_eq([clicks.count, start.get_parent()], [1, viewport], "clicks and parent")
	expect_eq([panel.get_content_viewport(), viewport.size], [viewport, Vector2i(600, 400)])
