extends RefCounted
# Tells a prompt when its words may have changed. Not part of the public API.
#
# Signals announce most changes. The rest of what wording.gd reads is listed here as facts, which
# are compared in each frame while there is something to word.

const Bindings := preload("bindings.gd")
const Content := preload("content.gd")
const Parts := preload("parts.gd")

# Godot does not announce a change of keyboard layout, and asking can be a round trip to the window
# system. So words are good for only this many seconds.
const _LIFETIME := 0.5

# These three are as start_over() found them.
var desktop_input: InteractionDesktopInput
var xr_input: InteractionXRInput
var has_nearby := false

var _prompt: InteractionPrompt
var _bindings: Bindings
var _hand: InteractorNode
var _is_stale := true
var _age := 0.0
var _facts := []
var _is_busy := false
var _has_options := false
# The focus, if it is of a kind that can be taken and the hand is empty.
var _takeable: Node3D
var _manipulation: ManipulationNode


func _init(prompt: InteractionPrompt, bindings: Bindings) -> void:
	_prompt = prompt
	_bindings = bindings


func follow(hand: InteractorNode) -> void:
	if _hand:
		for announcement in _list_signals():
			announcement.disconnect(mark_stale)
	_hand = hand
	_is_stale = true
	if _hand:
		for announcement in _list_signals():
			announcement.connect(mark_stale)


func mark_stale(..._arguments: Array) -> void:
	_is_stale = true


# Whether there was nothing to word or to mark, and still is not.
func is_idle() -> bool:
	if _is_stale or _is_busy:
		return false
	# No signal says that a request is on its way, or that a hand is tracked again.
	return _hand.get_use_phase() == InteractionSystem.PHASE_NONE and not _hand.get_focused_target()


func has_changed(content: Content, delta: float) -> bool:
	_age += delta
	if _is_stale or _age > _LIFETIME or _list_facts() != _facts or _bindings.has_changed():
		return true
	# Asking is a search. A focus that can only be taken needs none: it is lost once it cannot be.
	if _takeable and (_has_options or not content.offers_take):
		return _hand.can_grab(_takeable) != content.offers_take
	return false


# Call it just before the prompt is worded.
func start_over() -> void:
	_is_stale = false
	_age = 0.0
	_find_inputs()
	var focus := _hand.get_focused_target()
	var held := _hand.get_held_target()
	has_nearby = not _hand.get_nearby_targets().is_empty()
	_is_busy = has_nearby or focus != null or held != null
	_has_options = not _hand.get_options().is_empty()
	_takeable = focus if focus and not held and Parts.has_grab_component(focus) else null
	_manipulation = Parts.find_manipulation(held) if held else null
	_facts = _list_facts()


func _list_signals() -> Array[Signal]:
	return [
		_hand.action_completed,
		_hand.child_order_changed,
		_hand.focus_changed,
		_hand.held_target_changed,
		_hand.nearby_changed,
		_hand.options_changed,
		_bindings.changed,
		ProjectSettings.settings_changed,
	]


func _find_inputs() -> void:
	desktop_input = null
	xr_input = null
	for child in _hand.get_children():
		if child is InteractionXRInput:
			xr_input = child
		elif child is InteractionDesktopInput and not desktop_input:
			desktop_input = child


func _list_facts() -> Array:
	var focus := _hand.get_focused_target()
	var held := _hand.get_held_target()
	var phase := _hand.get_use_phase()
	return [
		focus,
		held,
		phase,
		_list_input_facts(),
		focus.get_meta(Content.TAKE_TEXT, false) if focus else false,
		_hand.use_time if _has_options else 0.0,
		_list_item_facts(held) if held else null,
		_list_use_facts() if phase != InteractionSystem.PHASE_NONE else null,
	]


func _list_input_facts() -> Array:
	if desktop_input:
		return [
			_prompt.gamepad_style,
			desktop_input.device,
			desktop_input.hold_to_carry,
			desktop_input.use_action,
			desktop_input.throw_action,
			desktop_input.use_held_action,
			desktop_input.push_action,
			desktop_input.pull_action,
			desktop_input.previous_action,
			desktop_input.next_action,
			# Its get_selected_index() would list the entries, which is a search.
			desktop_input._selection.target_id,
			desktop_input._selection.option_id,
		]
	if xr_input:
		return [xr_input.hold_to_carry, xr_input.grip_action, xr_input.trigger_action]
	return [
		_prompt.gamepad_style,
		_prompt.device,
		_prompt.use_action,
		_prompt.throw_action,
		_prompt.selected_index,
	]


func _list_item_facts(item: Node3D) -> Array:
	var profile := _manipulation.profile if _manipulation else null
	return [
		_hand.has_requested_grip(),
		_prompt.show_held_hints,
		item.get_meta(Content.USE_TEXT, false),
		_manipulation and _manipulation.has_connections(&"used"),
		profile.constraint if profile else ManipulationProfile.CONSTRAINT_NONE,
		profile.allow_throw if profile else true,
	]


# options_changed says nothing of the option that is in use.
func _list_use_facts() -> Array:
	var option := _hand.get_used_option()
	if not option:
		return []
	return [_hand.get_used_target(), option.text, option.sub_text, option.icon, option.interruption]
