extends "res://input/input_case.gd"
## The ready-made desktop player, worked with a keyboard, a mouse and a gamepad.

const PLAYER := preload("res://addons/interaction_system/scenes/desktop_player.tscn")
const KEYS := [KEY_W, KEY_D, KEY_SPACE, KEY_UP]

var player: InteractionDesktopPlayer


func before_each():
	await super()
	input.free()
	configure(pawn, {position = Vector3(20, 0, 20)})
	stage.place(_make_floor, stage.local.level)
	await frames(2)
	player = await _add_player(stage.local.id)
	hand = player.hand


func after_each():
	for code in KEYS:
		_feed(_key(code), {pressed = false})
	super()


func test_it_walks_where_it_looks_and_others_see_that():
	_look(PI / 2.0, 0.3)
	await _hold_down(_key(KEY_W), 0.3)
	expect_near(player.position, Vector3.LEFT * player.walk_speed * 0.3, 0.08)
	expect_near(player.head.rotation, Vector3(0.3, PI / 2.0, 0))
	expect_everywhere_at(player.head, player.head.global_transform, 0.005)


func test_each_player_has_its_own_colour():
	var other = PLAYER.instantiate()
	other.color = Color.RED
	other.set_multiplayer_authority(99)
	stage.local.level.add_child(other)
	player.color = Color.GREEN
	for part in ["Body", "Head/Face"]:
		expect_eq(other.get_node(part).get_active_material(0).albedo_color, Color.RED)
		expect_eq(player.get_node(part).get_active_material(0).albedo_color, Color.GREEN)
	other.free()


func test_it_takes_and_throws():
	var crate = await add_crate(Vector3(0, 1.6, -1.5))
	await _tap(_key(KEY_E))
	expect_held(crate)
	await _tap(_key(KEY_F))
	expect_free(crate)
	expect_near(server(crate).linear_velocity, Vector3.FORWARD * 8.0, 0.5)


func test_turning_an_item_leaves_the_head_still():
	var crate = await add_crate(Vector3(0, 1.6, -1.5))
	await _tap(_key(KEY_E))
	await _drag(Vector2(QUARTER_TURN, 0))
	_tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	_tilt(JOY_AXIS_RIGHT_X, 1.0)
	await frames(5)
	expect_more(absf(crate.rotation.y), 1.0, "the item's turn")
	expect_eq(player.head.rotation, Vector3.ZERO, "the head's")


func test_it_jumps_and_lands():
	await _tap(_key(KEY_SPACE))
	await until(func(): return player.position.y > 0.7)
	await until(player.is_on_floor)
	expect_near(player.position, Vector3.ZERO, 0.01)


func test_the_stick_turns_the_head_but_not_upside_down():
	_tilt(JOY_AXIS_RIGHT_Y, -1.0)
	await seconds(0.25)
	expect_near(player.head.rotation.x, PI / 4.0, 0.06)
	await seconds(0.4)
	expect_near(player.head.rotation.x, deg_to_rad(85.0))


func test_with_its_controls_off_it_takes_no_input():
	var crate = await add_crate(Vector3(0, 1.6, -1.5))
	player.controls_enabled = false
	await _press_everything()
	expect_near(player.head.global_transform, Transform3D(Basis.IDENTITY, Vector3.UP * 1.6), 0.01)
	expect_free(crate)
	expect(not player.get_node("Crosshair").visible, "no crosshair")
	player.controls_enabled = true
	await _tap(_key(KEY_E))
	expect_held(crate)


func test_typing_does_not_walk():
	var field = LineEdit.new()
	player.add_child(field)
	field.grab_focus()
	field.edit()
	await _hold_down(_key(KEY_W), 0.1)
	expect_near(player.position, Vector3.ZERO, 0.01)


func test_a_games_own_binding_is_kept():
	var defaults = InputMap.action_get_events(&"interaction_move_right")
	InputMap.action_erase_events(&"interaction_move_right")
	InputMap.action_add_event(&"interaction_move_right", _key(KEY_UP))
	await _add_player(77, Vector3(0, 0, 5))
	await _hold_down(_key(KEY_D), 0.1)
	expect_near(player.position.x, 0.0, 0.01)
	await _hold_down(_key(KEY_UP), 0.1)
	expect_more(player.position.x, 0.2)
	InputMap.action_erase_events(&"interaction_move_right")
	for event in defaults:
		InputMap.action_add_event(&"interaction_move_right", event)


func test_an_avatar_is_seen_and_has_no_input_crosshair_or_camera():
	var avatar = await _add_player(77, Vector3(3, 0, 0))
	var before = avatar.head.global_transform
	await _press_everything()
	expect_eq(avatar.head.global_transform, before, "the avatar's head")
	for part in ["Body", "Head/Face", "Crosshair"]:
		var seen = [player.get_node(part).visible, avatar.get_node(part).visible]
		expect_eq(seen, [part == "Crosshair", part != "Crosshair"], part)
	expect_eq(get_viewport().get_camera_3d(), player.camera, "the camera")
	pawn.camera.free()
	# Godot objects to what the old authority has sent and is still on its way.
	player.get_node("MultiplayerSynchronizer").replication_interval = 1000.0
	await settle()
	for copy in copies(player):
		copy.set_multiplayer_authority(78)
	await frames(2)
	expect(not player.is_local(), "an avatar, after a change of authority")
	expect_eq(get_viewport().get_camera_3d(), null, "the camera, with only avatars")
	expect_error("teleport_to", "own machine")
	avatar.teleport_to(Transform3D.IDENTITY)


func test_a_teleport_keeps_the_item():
	var crate = await add_crate(Vector3(0, 1.6, -1.5))
	await _tap(_key(KEY_E))
	player.teleport_to(Transform3D(Basis(Vector3.UP, PI / 2.0), Vector3(4, 0, 0)))
	await seconds(0.3)
	expect_held(crate)
	expect_everywhere_at(crate, Vector3(2.5, 1.6, 0), 0.02)


func test_bad_values_are_refused():
	expect_error("walk_speed", "finite")
	player.walk_speed = NAN
	expect_error("teleport_to", "finite")
	player.teleport_to(Transform3D(Basis.IDENTITY, Vector3.INF))
	expect_eq(player.walk_speed, 3.5)
	expect_near(player.position, Vector3.ZERO, 0.01)


func test_the_bare_node_names_its_scene():
	expect_error("desktop_player.tscn")
	stage.local.level.add_child(InteractionDesktopPlayer.new())
	await frames(2)


func _add_player(peer, at = Vector3.ZERO):
	# What is placed takes the authority of its parent.
	var seat = stage.place(func(): return Node3D.new(), stage.local.level)
	for copy in copies(seat):
		copy.set_multiplayer_authority(peer)
	var added = stage.place(PLAYER, seat, {position = at})
	# The interval is in real time, which a test outruns.
	configure(added.get_node("MultiplayerSynchronizer"), {replication_interval = 0.0})
	await seconds(0.05 if mode == "offline" else 0.25)
	return added


func _press_everything():
	await _tap(_key(KEY_E))
	_feed(_key(KEY_SPACE), {pressed = true})
	_look(0.5, 0.5)
	_tilt(JOY_AXIS_RIGHT_X, 1.0)
	await _hold_down(_key(KEY_W), 0.1)
	_tilt(JOY_AXIS_RIGHT_X, 0.0)


func _look(left, up):
	_move_mouse(-Vector2(left, up) / player.mouse_sensitivity)


func _make_floor():
	var body = StaticBody3D.new()
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(16, 1, 16)
	shape.position.y = -0.5
	body.add_child(shape)
	return body
