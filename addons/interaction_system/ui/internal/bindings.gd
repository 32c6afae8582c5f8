extends RefCounted
# Finds what an action is bound to on the device that the player used last.
# Not part of the public API.

# The player has taken up another device, or a binding has been edited in place.
signal changed

const Content := preload("content.gd")
const GamepadNames := preload("gamepad_names.gd")
const KeyNames := preload("key_names.gd")

const _KEYBOARD := InteractionDesktopInput.DEVICE_KEYBOARD_AND_MOUSE
const _ANY_DEVICE := InteractionDesktopInput.DEVICE_ALL
# A drifting stick or a nudged desk is no change of device.
const _STICK_THRESHOLD := 0.5
const _MOUSE_THRESHOLD := 3.0
# Two opposite bindings that are shown as one.
const _PAIRS: Dictionary[Array, String] = {
	[&"wheel_up", &"wheel_down"]: "Wheel",
	[&"d_pad_up", &"d_pad_down"]: "D-pad",
}

# For each action that a hotbar has taken a button from: the hotbar's actions, and last the action
# to hold to get that button back.
var chords: Dictionary[StringName, Array] = {}

var _last_used := _KEYBOARD:
	set(value):
		if value != _last_used:
			_last_used = value
			changed.emit()
var _device := _ANY_DEVICE
var _style := 0
# The actions that have been looked up since prepare(), with the events that they had.
var _seen: Dictionary[StringName, Array] = {}


func hear(event: InputEvent) -> void:
	if event is InputEventJoypadMotion:
		if absf((event as InputEventJoypadMotion).axis_value) > _STICK_THRESHOLD:
			_last_used = maxi(event.device, 0)
	elif event is InputEventMouseMotion:
		if (event as InputEventMouseMotion).screen_relative.length() > _MOUSE_THRESHOLD:
			_last_used = _KEYBOARD
	elif event.is_pressed() and not event.is_echo():
		if event is InputEventJoypadButton:
			_last_used = maxi(event.device, 0)
		elif event is InputEventKey or event is InputEventMouseButton:
			_last_used = _KEYBOARD


func hear_connection(gamepad: int, connected: bool) -> void:
	if gamepad == _last_used and not connected:
		_last_used = _KEYBOARD
	# A gamepad of another make may have the same number.
	changed.emit()


# Call it before wording, with InteractionDesktopInput.device and InteractionPrompt.gamepad_style.
func prepare(device: int, style: int) -> void:
	_device = device
	_style = style
	_seen.clear()


# Whether an action that was looked up has been rebound since. The InputMap has no signal for it.
func has_changed() -> bool:
	for action in _seen:
		if _list_events(action) != _seen[action]:
			return true
	return false


func find_glyphs(actions: Array[StringName]) -> Array[Content.Glyph]:
	var glyphs: Array[Content.Glyph] = []
	var names := []
	for action in actions:
		var event := _find_event(action)
		if event:
			glyphs.append(_create_glyph(_name_of(event), event is InputEventJoypadButton))
			names.append(glyphs[-1].icon_name)
	if names in _PAIRS:
		return [_create_glyph(_PAIRS[names], false)]
	if actions.size() == 1 and actions[0] in chords:
		var chord := chords[actions[0]]
		var is_taken := func(other: StringName) -> bool: return overlaps(actions[0], other)
		if chord.slice(0, -1).any(is_taken) and chord[-1] not in chords:
			return find_glyphs([chord[-1]]) + glyphs
	return glyphs


func is_on_gamepad() -> bool:
	return _get_device() >= 0


# Whether a press of what is shown for the action is also a press of the other.
func overlaps(action: StringName, other: StringName) -> bool:
	var event := _find_event(action)
	if not event or _look_up(other).is_empty():
		return false
	return InputMap.action_has_event(other, event)


func _look_up(action: StringName) -> Array:
	if action not in _seen:
		_seen[action] = _list_events(action)
		for event: InputEvent in _seen[action]:
			if not event.changed.is_connected(_on_event_changed):
				event.changed.connect(_on_event_changed)
	return _seen[action]


func _list_events(action: StringName) -> Array:
	if not InputMap.has_action(action):
		return []
	return InputMap.action_get_events(action)


func _find_event(action: StringName) -> InputEvent:
	var fallback: InputEvent = null
	for event: InputEvent in _look_up(action):
		if _is_on(event, _get_device()):
			return event
		if not fallback and _device == _ANY_DEVICE and _is_on(event, _ANY_DEVICE):
			fallback = event
	return fallback


func _get_device() -> int:
	return _last_used if _device == _ANY_DEVICE else _device


func _is_on(event: InputEvent, device: int) -> bool:
	if event is InputEventKey or event is InputEventMouseButton:
		return device < 0
	if event is InputEventJoypadButton or event is InputEventJoypadMotion:
		return device == _ANY_DEVICE or (device >= 0 and event.device in [device, _ANY_DEVICE])
	return false


func _name_of(event: InputEvent) -> String:
	if event is InputEventWithModifiers:
		return KeyNames.name_of(event)
	var style := _style if _style else GamepadNames.detect_style(maxi(_get_device(), 0))
	return GamepadNames.name_of(event, style)


func _create_glyph(name: String, is_round: bool) -> Content.Glyph:
	var glyph := Content.Glyph.new()
	glyph.text = tr(name) if name.length() > 1 else name
	glyph.icon_name = name.to_lower().replace(" ", "_").replace("-", "_")
	glyph.is_round = is_round and name.length() == 1
	return glyph


func _on_event_changed() -> void:
	changed.emit()
