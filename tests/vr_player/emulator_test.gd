extends "player_case.gd"
## With no trackers, the emulator provides them from the keyboard and the mouse.

const LMB := MOUSE_BUTTON_LEFT
const RMB := MOUSE_BUTTON_RIGHT

var _down = []


## Stands for a game that frees the mouse, which a headless display cannot do.
class FreedMouse:
	extends InteractionXREmulator

	var captured = false

	func _has_mouse():
		return captured

	func _capture(capture):
		captured = capture


class Menu:
	extends Node

	func _input(_event):
		get_viewport().set_input_as_handled()


func variants():
	return [{mode = "offline"}]


func prepare_trackers():
	pass


func after_each():
	for code in _down.duplicate():
		_release(code)
	super()


func test_it_starts_by_itself_and_takes_its_trackers_away():
	expect(player.emulator.is_running(), "it to run")
	expect_eq(_count_trackers(), 3, "trackers")
	expect(hand.has_valid_tracking(), "a tracked hand")
	player.emulator.enabled = false
	await frames(2)
	expect_eq([_count_trackers(), player.emulator.get_child_count(true)], [0, 0], "when disabled")
	player.emulator.enabled = true
	await frames(2)
	expect_eq(_count_trackers(), 3, "when enabled again")
	player.free()
	expect_eq(_count_trackers(), 0, "when freed")


func test_it_gives_way_to_other_trackers():
	add_trackers()
	await frames(3)
	expect(not player.emulator.is_running(), "it to stop")
	expect_eq(XRServer.get_tracker(&"head"), headset, "the head's tracker")
	expect_near(hand.global_position, RIGHT, 0.005)


func test_the_next_player_takes_over():
	await _hold(KEY_D, 0.3)
	var next = PLAYER.instantiate()
	next.position.x = -5.0
	stage.local.level.add_child(next)
	player.queue_free()
	await frames(4)
	expect(next.emulator.is_running(), "the new emulator to run")
	expect_eq(get_viewport().get_camera_3d(), next.head, "camera")
	expect_near(next.head.global_position, Vector3(-5, 1.6, 0), 0.005)


func test_the_mouse_looks_and_the_keys_walk_that_way():
	_move_mouse(Vector2(-750, 250))
	await _hold(KEY_W, 0.5)
	expect_near(player.head.global_rotation_degrees, Vector3(-30, 90, 0), 0.01, "gaze")
	expect_near(player.head.global_position, HEAD + Vector3.LEFT, 0.05, "head")
	expect_near(player.position, Vector3.LEFT, 0.15, "body")


func test_only_the_chosen_hand_moves_and_turns():
	var rests = [player.left_hand.global_transform, hand.global_transform]
	await _hold(KEY_1)
	_move_mouse(Vector2(100, -200), true)
	await _hold(MOUSE_BUTTON_WHEEL_UP)
	await _hold(KEY_Z, 0.5)
	await _hold(KEY_R, 0.2)
	await seconds(0.25)
	var turned = Basis(Vector3.RIGHT, PI / 10.0) * Basis(Vector3.UP, PI / 4.0) * rests[0].basis
	var expected = Transform3D(turned, rests[0].origin + Vector3(0.1, 0.2, -0.04))
	expect_near(player.left_hand.global_transform, expected, 0.005, "left hand")
	expect_near(hand.global_transform, rests[1], 0.001, "right hand")
	expect_eq(player.head.basis, Basis(), "gaze")
	await _hold(KEY_X, 0.3)
	expect_near(player.left_hand.global_transform, rests[0], 0.005, "left hand, brought back")


func test_two_hands_take_use_and_drop_an_item():
	var middle = (hand.global_position + player.left_hand.global_position) / 2.0
	var bar = await add_crate(middle, {size = Vector3(0.5, 0.05, 0.05)})
	var uses = watch(bar.manipulation.used)
	for button in [RMB, LMB]:
		_press(button)
		await settle()
	expect_eq(bar.manipulation.get_hands(), [hand, player.left_hand], "hands")
	for key in [KEY_E, KEY_Q]:
		await _hold(key, 0.15)
	expect_eq(uses.all("hand"), [hand, player.left_hand], "uses")
	_release(LMB)
	await settle()
	expect_held(bar)
	_release(RMB)
	await settle()
	expect_free(bar)


func test_the_shortest_tap_presses_a_button_once():
	var heard = []
	for side in [player.left_hand, hand]:
		side.get_parent().button_pressed.connect(func(button): heard.append([side, button]))
	for key in [KEY_TAB, KEY_BACKSPACE, KEY_HOME]:
		_press(key)
		_release(key)
		await frames(3)
	expect_eq(heard, [[hand, "ax_button"], [player.left_hand, "ax_button"], [hand, "by_button"]])


func test_it_teleports_and_turns():
	await _hold(KEY_SPACE, 0.1)
	await _hold(KEY_LEFT)
	expect_less(player.position.z, -4.0, "z")
	expect_near(player.rotation.y, PI / 4.0)


func test_consumed_presses_are_ignored_but_consumed_releases_count():
	_press(KEY_W)
	add_child(Menu.new())
	_press(RMB)
	_move_mouse(Vector2(100, 0))
	_release(KEY_W)
	await frames(3)
	var before = player.head.global_transform
	await frames(3)
	expect_near(player.head.global_transform, Transform3D(Basis(), before.origin))
	expect_eq(hand.get_parent().get_float(&"grip"), 0.0, "grip")


func test_a_free_mouse_stops_it_until_a_click():
	player.emulator.free()
	var emulator = FreedMouse.new()
	player.add_child(emulator)
	await frames(2)
	_move_mouse(Vector2(100, 0))
	await _hold(KEY_W, 0.1)
	expect_near(player.head.global_transform, Transform3D(Basis(), HEAD), 0.005)
	_press(LMB)
	await frames(2)
	expect(emulator.captured, "a captured mouse")
	expect_eq(player.left_hand.get_parent().get_float(&"grip"), 0.0, "grip of that click")
	await _hold(KEY_ESCAPE)
	expect(not emulator.captured, "a free mouse")


func test_a_key_that_came_up_in_a_pause_is_up():
	_press(KEY_W)
	await frames(3)
	get_tree().paused = true
	_release(KEY_W)
	await frames()
	get_tree().paused = false
	var before = player.head.global_position
	await frames(5)
	expect_near(player.head.global_position, before, 0.002)


func test_losing_the_window_drops_the_item_without_a_throw():
	var item = await add_crate(hand.global_position, {size = Vector3.ONE * 0.1})
	var endings = watch(item.manipulation.grip_ended)
	_press(RMB)
	await settle()
	await during(0.15, func(_time): _move_mouse(Vector2(30, 0)))
	player.emulator.notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	await seconds(0.35)
	expect_dropped(endings, InteractionSystem.RELEASE_TRACKING_LOST)
	_move_mouse(Vector2.ONE)
	await frames(3)
	expect(hand.has_valid_tracking(), "the hand to be back")


func _count_trackers():
	return [&"head", &"left_hand", &"right_hand"].filter(XRServer.get_tracker).size()


func _hold(code, duration = 0.05):
	_press(code)
	await seconds(duration)
	_release(code)
	await frames(3)


func _press(code):
	_down.append(code)
	_feed(_event_for(code), {pressed = true})


func _release(code):
	_down.erase(code)
	_feed(_event_for(code), {pressed = false})


func _move_mouse(pixels, alt = false):
	_feed(InputEventMouseMotion.new(), {screen_relative = pixels, alt_pressed = alt})


func _event_for(code):
	var event = InputEventMouseButton.new() if code < KEY_SPACE else InputEventKey.new()
	event.set(&"button_index" if code < KEY_SPACE else &"physical_keycode", code)
	return event


func _feed(event, settings):
	Stage.apply(event, settings)
	Input.parse_input_event(event)
	Input.flush_buffered_events()
