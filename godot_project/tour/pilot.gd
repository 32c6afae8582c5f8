class_name TourPilot
extends Node
## Plays as a person would: everything it does is a key or mouse event given to [Input].

const TURN_PER_FRAME := deg_to_rad(4.0)
const AIM_TOLERANCE := deg_to_rad(0.1)
const ARRIVAL_DISTANCE := 0.1
## Seconds after which a turn or a walk is given up. The check that follows then fails.
const MOVE_LIMIT := 5.0
## Seconds between presses: a person's pace, and longer than the server's minimum action interval.
const REACTION_TIME := 0.15
const NOTCH_TIME := 0.05
## In pixels.
const DRAG_PER_FRAME := 15.0

var player: Player:
	set(value):
		player = value
		walker = value
## The demo's player or the addon's: a body with a [code]head[/code] and a mouse sensitivity.
var walker: CharacterBody3D
## The second machine, if the events are for that one. Its player cannot walk, since that is polled.
var guest: TourGuest


func wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


## Puts the crosshair on [param point], in first or third person.
func look_at(point: Vector3) -> void:
	await _face(point, walker.get_viewport().get_camera_3d())
	await wait(REACTION_TIME)


## Walks in a straight line to the place on the floor below [param point].
func walk_to(point: Vector3) -> void:
	var head: Node3D = walker.get(&"head")
	var goal := Vector3(point.x, head.global_position.y, point.z)
	await _face(goal, head)
	var limit := get_tree().create_timer(MOVE_LIMIT)
	_send_key(KEY_W, true)
	while head.global_position.distance_to(goal) > ARRIVAL_DISTANCE:
		if limit.time_left <= 0.0:
			break
		_turn_toward(goal, head)
		await get_tree().process_frame
	_send_key(KEY_W, false)
	await wait(REACTION_TIME)


func tap(key: Key) -> void:
	await press(key)
	await release(key)


## Presses [param key] and keeps it down, until [method release].
func press(key: Key) -> void:
	_send_key(key, true)
	await get_tree().process_frame


func release(key: Key) -> void:
	_send_key(key, false)
	await wait(REACTION_TIME)


## Turns the mouse wheel: away from the player for positive [param notches].
func scroll(notches: int) -> void:
	var button := MOUSE_BUTTON_WHEEL_UP if notches > 0 else MOUSE_BUTTON_WHEEL_DOWN
	for notch in absi(notches):
		_send_button(button, true)
		_send_button(button, false)
		await wait(NOTCH_TIME)
	await wait(REACTION_TIME)


## Moves the mouse by [param pixels] and then scrolls, with the right button down.
func right_drag(pixels: Vector2, notches := 0) -> void:
	_send_button(MOUSE_BUTTON_RIGHT, true)
	var frames := ceili(pixels.length() / DRAG_PER_FRAME)
	for frame in frames:
		_send_motion(pixels / frames)
		await get_tree().process_frame
	await scroll(notches)
	_send_button(MOUSE_BUTTON_RIGHT, false)
	await wait(REACTION_TIME)


## Clicks [param control], or with none the middle of the window, where a captured mouse is.
func click(control: Control = null) -> void:
	var area := control.get_global_rect() if control else get_viewport().get_visible_rect()
	var point := get_viewport().get_final_transform() * area.get_center()
	var motion := InputEventMouseMotion.new()
	motion.position = point
	_send(motion)
	for pressed: bool in [true, false]:
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.position = point
		button.pressed = pressed
		_send(button)
		await get_tree().process_frame
	await wait(REACTION_TIME)


func _face(point: Vector3, eye: Node3D) -> void:
	var limit := get_tree().create_timer(MOVE_LIMIT)
	while _turn_toward(point, eye) and limit.time_left > 0.0:
		await get_tree().process_frame


# Moves the mouse one frame's worth. Returns false if the aim was true already.
func _turn_toward(point: Vector3, eye: Node3D) -> bool:
	var aim := Basis.looking_at(point - eye.global_position).get_euler()
	var facing := eye.global_rotation
	var turn := Vector2(angle_difference(aim.y, facing.y), facing.x - aim.x)
	if turn.length() < AIM_TOLERANCE:
		return false
	_send_motion(turn.limit_length(_get_turn_per_frame()) / walker.get(&"mouse_sensitivity"))
	return true


func _get_turn_per_frame() -> float:
	return TURN_PER_FRAME


func _send_motion(pixels: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = get_window().size / 2.0
	motion.screen_relative = pixels
	_send(motion)
	Input.flush_buffered_events()


func _send_button(button: MouseButton, pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.position = get_window().size / 2.0
	event.button_index = button
	event.pressed = pressed
	_send(event)


func _send_key(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	_send(event)


func _send(event: InputEvent) -> void:
	if guest:
		guest.push_input(event)
	else:
		Input.parse_input_event(event)
