extends Node
## An autoload that plays the tutorial's scene with nothing but the keyboard and the mouse.

const Checks := preload("checks.gd")

var _checks := Checks.new()
var _player: InteractionDesktopPlayer


func _ready() -> void:
	await _wait(0.3)
	var scene := get_tree().current_scene
	_player = scene.get_node("DesktopPlayer")
	_checks.check("the player stands on the floor", _player.is_on_floor())
	_checks.check("and has the camera", get_viewport().get_camera_3d() == _player.camera)
	if OS.has_feature("template"):
		_checks.check("this is a release build", not OS.is_debug_build())
	await _throw(scene.get_node("CrateBody"))
	await _switch(scene.get_node("Lamp"))
	get_tree().quit(_checks.close())


func _throw(crate: RigidBody3D) -> void:
	await _walk_up_to(crate)
	_checks.check("the crate has the focus", _player.hand.get_focused_target() == crate)
	await _press(KEY_E, 0.3)
	_checks.check("E takes it", _player.hand.get_held_target() == crate)
	await _look_at(_player.camera.global_position + Vector3.FORWARD)
	_checks.check("looking up lifts it", crate.position.y > 1.2)
	var start := crate.position
	await _press(KEY_F, 0.1)
	_checks.check("F lets go", _player.hand.get_held_target() == null)
	_checks.check("at 8 m/s", absf(crate.linear_velocity.z + 8.0) < 0.3)
	await _wait(3.0)
	_checks.check("it flies more than 3 m", crate.position.z < start.z - 3.0)
	_checks.check("and lands on the floor", absf(crate.position.y - 0.25) < 0.05)


func _switch(lamp: Node3D) -> void:
	var light: OmniLight3D = lamp.get_node("Light")
	await _walk_up_to(lamp)
	_checks.check("the lamp starts dark", light.light_energy == 0.0)
	await _press(KEY_E, 0.3)
	_checks.check("E switches it on", light.light_energy > 0.0)
	await _press(KEY_E, 0.3)
	_checks.check("and off", light.light_energy == 0.0)


func _walk_up_to(target: Node3D) -> void:
	await _look_at(target.global_position)
	var way := (target.global_position - _player.global_position).slide(Vector3.UP).length()
	await _press(KEY_W, (way - 1.5) / _player.walk_speed)
	await _look_at(target.global_position)


func _look_at(point: Vector3) -> void:
	var wanted := Basis.looking_at(point - _player.camera.global_position).get_euler()
	var turn := _player.camera.global_rotation - wanted
	var motion := InputEventMouseMotion.new()
	motion.screen_relative = Vector2(turn.y, turn.x) / _player.mouse_sensitivity
	Input.parse_input_event(motion)
	await _wait(0.3)


func _press(key: Key, duration: float) -> void:
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await _wait(duration if pressed else 0.02)


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout
