extends RefCounted
# Reads which slot a player asks a hotbar for, and leaves the hand the buttons that it needs.
# Not part of the public API.

const Press := preload("press.gd")
const Presses := preload("presses.gd")

var _hotbar: InteractionHotbar
# The triggers and sticks that are down.
var _presses := Presses.new()
var _scrolled := 0.0
var _unknown_actions: Array[StringName] = []


func _init(hotbar: InteractionHotbar) -> void:
	_hotbar = hotbar


func find_input() -> InteractionDesktopInput:
	for sibling in _hotbar.get_parent().get_children():
		if sibling is InteractionDesktopInput:
			return sibling
	return null


func get_device() -> int:
	var input := find_input()
	return input.device if input else _hotbar.device


# Call it with every event that no control has taken. Says whether it is a new press of this player.
func hear(event: InputEvent) -> bool:
	_presses.remove(
		func(press: Press) -> bool: return press.is_ended_by(event) or press.was_missed()
	)
	var input := find_input()
	# That is how a game, and InteractionDesktopPlayer.controls_enabled, turn a hand's input off.
	if input and not input.is_processing_unhandled_input():
		return false
	if not event.is_action_type() or not _is_on_device(event) or _presses.find_pull(event):
		return false
	return not event.is_echo() and (event.is_pressed() or event is InputEventJoypadMotion)


# The slot whose own key this is, or -1.
func read_slot(event: InputEvent) -> int:
	return _hotbar.slot_actions.find_custom(_is_press_of.bind(event))


# 1 for the next slot, -1 for the previous, and otherwise 0.
func read_direction(event: InputEvent) -> int:
	if _is_press_of(_hotbar.next_action, event):
		return 1
	return -1 if _is_press_of(_hotbar.previous_action, event) else 0


# A touchpad sends fractions of a notch.
func count_steps(event: InputEvent, direction: int) -> int:
	var notches := Press.count_notches(event)
	if notches == 0.0:
		return 1
	_scrolled = notches * direction + (_scrolled if _scrolled * direction > 0.0 else 0.0)
	var steps := int(_scrolled)
	_scrolled -= steps
	return absi(steps)


# Whether the press is also one of the hand's own actions, which has something to do now.
func is_needed_by_hand(event: InputEvent) -> bool:
	var hand := _hotbar.get_parent() as InteractorNode
	var is_pressed := func(action: StringName) -> bool:
		return InputMap.has_action(action) and event.is_action_pressed(action)
	if list_item_actions().any(is_pressed):
		return true
	var input := find_input()
	if not input:
		return false
	if (
		[input.previous_action, input.next_action].any(is_pressed)
		and input.get_entries().size() > 1
	):
		return true
	if not hand.get_requested_target():
		return false
	var moves := [input.throw_action, input.push_action, input.pull_action].any(is_pressed)
	return moves and (hand.get_equipped_slot() < 0 or input.is_turning())


# The actions that run the held item's options.
func list_item_actions() -> Array[StringName]:
	var actions: Array[StringName] = []
	for option: InteractionOption in (_hotbar.get_parent() as InteractorNode).get_held_options(
		true
	):
		actions.append(option.holder_action)
	return actions


# See Bindings.chords.
func list_chords() -> Dictionary[StringName, Array]:
	var input := find_input()
	if not input or (_hotbar.get_parent() as InteractorNode).get_equipped_slot() < 0:
		return {}
	return {input.throw_action: [_hotbar.next_action, _hotbar.previous_action, input.turn_action]}


func _is_press_of(action: StringName, event: InputEvent) -> bool:
	if not InputMap.has_action(action):
		if not action.is_empty() and action not in _unknown_actions:
			_unknown_actions.append(action)
			push_error('%s: add the action "%s" to the Input Map.' % [_hotbar.get_path(), action])
		return false
	var is_pressed := event.is_action_pressed(action)
	if is_pressed and event is InputEventJoypadMotion:
		_presses.add(Press.new(event, action))
	return is_pressed


# The keyboard and the first gamepad are both device 0, so the number cannot tell them apart.
func _is_on_device(event: InputEvent) -> bool:
	var device := get_device()
	if device == InteractionDesktopInput.DEVICE_ALL:
		return true
	if event is InputEventKey or event is InputEventMouse:
		return device == InteractionDesktopInput.DEVICE_KEYBOARD_AND_MOUSE
	return event.device == device
