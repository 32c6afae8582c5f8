extends PlayCase
## A player with an [InteractionDesktopInput], fed where the operating system's events enter.

## Pixels of mouse motion that make a quarter turn.
const QUARTER_TURN := 300.0

var input: InteractionDesktopInput
var answers: Recorder


## Stands for a game's camera script, which is above the hand and hears what is not consumed.
class Listener:
	extends Node

	var heard = []

	func _input(event):
		if event is InputEventMouseMotion or event is InputEventJoypadMotion:
			heard.append(event)

	func _unhandled_input(event):
		if event is InputEventMouseButton and event.pressed:
			heard.append(event)


func before_each():
	await super()
	input = stage.place(func(): return InteractionDesktopInput.new(), hand)
	answers = watch(hand.action_completed)


func after_each():
	_feed(_key(KEY_E), {pressed = false})
	_feed(_mouse_button(MOUSE_BUTTON_RIGHT), {pressed = false})
	for axis in [JOY_AXIS_TRIGGER_LEFT, JOY_AXIS_RIGHT_X, JOY_AXIS_RIGHT_Y]:
		_tilt(axis, 0.0)
	super()


## Settings that give a target an option for each dictionary of properties. Its id is its text.
func _offering(...descriptions):
	var options: Array[InteractionOption] = []
	for properties in descriptions:
		var option = InteractionOption.new()
		Stage.apply(option, properties.merged({id = properties.text}))
		options.append(option)
	return {"interactable.options": options}


## The properties of an option that runs until it is interrupted.
func _lasting(text, interruption):
	return {text = text, interruption = interruption, ability = InteractionAbility.new()}


## Conditions that a hand with no key fails.
func _needing_a_key(failure_text):
	var condition = InteractionHeldTagCondition.new()
	Stage.apply(condition, {tag = "Key", failure_text = failure_text})
	var conditions: Array[InteractionCondition] = [condition]
	return conditions


## Takes a crate that is carried to one side, out of the line of sight.
func _carry_aside():
	configure(hand, {grab_offset = Vector3(0.6, 0, -0.8)})
	var settings = with_profile({alignment = ManipulationProfile.ALIGNMENT_ALIGN})
	var crate = await hold_crate(AHEAD, settings)
	answers.calls.clear()
	return crate


func _listen():
	var listener = Listener.new()
	pawn.add_child(listener)
	pawn.move_child(listener, 0)
	return listener


func _skip_holds():
	var setting = "interaction_system/accessibility/skip_holds"
	_saved_settings.get_or_add(setting, ProjectSettings.get_setting(setting))
	ProjectSettings.set_setting(setting, true)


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
