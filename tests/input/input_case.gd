extends PlayCase
## A player with an [InteractionDesktopInput], fed where the operating system's events enter.

## Pixels of mouse motion that make a quarter turn.
const QUARTER_TURN := 300.0

var input: InteractionDesktopInput
var answers: Recorder


func before_each():
	await super()
	input = stage.place(func(): return InteractionDesktopInput.new(), hand)
	answers = watch(hand.action_completed)


func after_each():
	_feed(_mouse_button(MOUSE_BUTTON_RIGHT), {pressed = false})
	for axis in [JOY_AXIS_TRIGGER_LEFT, JOY_AXIS_RIGHT_X, JOY_AXIS_RIGHT_Y]:
		_tilt(axis, 0.0)
	super()


## Looks at a point of [param item] and presses the use key.
func _take(item, point = item.global_position):
	pawn.aim_at(point)
	await settle()
	await _tap(_key(KEY_E))
	expect_held(item)


## Turns the mouse wheel a notch a frame: away from the player for positive [param notches].
func _scroll(notches, factor = 1.0):
	var wheel = _mouse_button(MOUSE_BUTTON_WHEEL_UP if notches > 0 else MOUSE_BUTTON_WHEEL_DOWN)
	for notch in absi(notches):
		_feed(wheel, {pressed = true, factor = factor})
		_feed(wheel, {pressed = false, factor = factor})
		await frames()
	await seconds(0.25)
	await settle()


## Moves the mouse and then scrolls, with the right button down.
func _drag(pixels, notches = 0):
	_feed(_mouse_button(MOUSE_BUTTON_RIGHT), {pressed = true})
	for step in 20:
		_move_mouse(pixels / 20.0)
		await frames()
	await _scroll(notches)
	_feed(_mouse_button(MOUSE_BUTTON_RIGHT), {pressed = false})


func _hold_down(event, duration):
	_feed(event, {pressed = true})
	await seconds(duration)
	await _send(event, {pressed = false})


func _move_mouse(pixels):
	_feed(InputEventMouseMotion.new(), {screen_relative = pixels})


func _tilt(axis, value, device = 0):
	_feed(InputEventJoypadMotion.new(), {axis = axis, axis_value = value, device = device})


func _tap(event):
	_feed(event, {pressed = true})
	await frames()
	await _send(event, {pressed = false})


func _send(event, settings):
	_feed(event, settings)
	await settle()


func _feed(event, settings):
	var copy = event.duplicate()
	Stage.apply(copy, settings)
	Input.parse_input_event(copy)
	Input.flush_buffered_events()


func _key(code):
	var event = InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	return event


func _mouse_button(button):
	var event = InputEventMouseButton.new()
	event.button_index = button
	return event


func _pad_button(button):
	var event = InputEventJoypadButton.new()
	event.button_index = button
	return event
