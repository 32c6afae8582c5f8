extends "../input/input_case.gd"
## A desktop player clicks panels with the crosshair.

const Panels := preload("panel_case.gd")

var panel: InteractionPanel
var pointer: InteractionPointer
var clicks: Recorder


func variants():
	return [{mode = "offline"}]


func before_each():
	_saved_settings[Panels.TOOLTIP_DELAY] = ProjectSettings.get_setting(Panels.TOOLTIP_DELAY)
	ProjectSettings.set_setting(Panels.TOOLTIP_DELAY, 0.0)
	await super()
	pointer = stage.place(func(): return InteractionPointer.new(), hand)


func test_the_mouse_button_and_the_use_key_each_click_once_and_ask_for_nothing():
	await _face_menu(stage.local.level, AHEAD)
	await _tap(_mouse_button(MOUSE_BUTTON_LEFT))
	await _tap(_key(KEY_E))
	expect_eq([clicks.count, answers.count], [2, 0], "clicks and requests")
	expect(pointer.get_node("Beam/Dot").is_visible_in_tree(), "a dot")
	expect(not pointer.get_node("Beam/Shaft").visible, "no beam out of the eyes")


func test_the_use_key_takes_a_frame_and_the_mouse_button_then_uses_that():
	var frame = await add_crate(AHEAD, {size = Vector3(0.7, 0.5, 0.04)})
	var uses = watch(frame.manipulation.used)
	await _face_menu(frame, Vector3.ZERO)
	await _tap(_mouse_button(MOUSE_BUTTON_LEFT))
	await _tap(_key(KEY_E))
	expect_held(frame)
	await _tap(_mouse_button(MOUSE_BUTTON_LEFT))
	expect_eq([clicks.count, uses.count], [1, 1], "clicks and uses")


func test_losing_the_windows_focus_mid_press_clicks_nothing():
	await _face_menu(stage.local.level, AHEAD)
	await _send(_key(KEY_E), {pressed = true})
	expect(pointer.is_pressing(), "a press")
	input.notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	await _send(_key(KEY_E), {pressed = false})
	expect_eq([clicks.count, pointer.is_pressing()], [0, false], "clicks and press")


func test_walking_into_a_panel_pokes_nothing():
	await _face_menu(stage.local.level, EYES + Vector3(0.16, -0.12, -0.05))
	var presses = watch(pointer.panel_pressed)
	await during(0.2, func(time): pawn.position.z = -time)
	expect_eq(presses.count, 0, "presses")


func _face_menu(parent, at):
	panel = stage.place(Panels.MENU, parent, {position = at})
	await frames()
	var start = panel.get_node("%Start")
	clicks = watch(start.pressed)
	pawn.aim_at(panel.pixel_to_world(start.get_global_rect().get_center()))
	await settle()
