extends RefCounted
# Tells a prompt when it has to be worded and laid out again. Not part of the public API.
#
# Signals and setters announce most changes. The rest of what wording.gd and display.gd read is
# listed here as facts, which are compared in each frame while there is something to show.

const Bindings := preload("bindings.gd")
const Content := preload("content.gd")
const Display := preload("display.gd")
const HeldItem := preload("held_item.gd")
const Parts := preload("parts.gd")

# Godot does not announce a change of keyboard layout, and asking can be a round trip to the window
# system. So a prompt is worded again after this many seconds, whatever else has changed.
const _LIFETIME := 0.5
# Stands for the facts about something that is not there.
const _ABSENT := []

# These four are as start_over() found them.
var desktop_input: InteractionDesktopInput
var xr_input: InteractionXRInput
var placement: InteractionPlacement
var held := HeldItem.new()

var _prompt: InteractionPrompt
var _bindings: Bindings
var _display: Display
var _hand: InteractorNode
var _is_stale := true
var _age := 0.0
var _next_search := 0.0
var _facts := []
var _was_told_of_focus := false
# The rest is as start_over() found it. The nodes may have been freed since.
var _is_busy := false
var _focus: Node3D
var _has_options := false
var _may_be_taken := false
var _item: Node3D
var _manipulation: ManipulationNode
# The held item or the focus, if its wording depends on how many hands are on it.
var _shared: ManipulationNode


func _init(prompt: InteractionPrompt, bindings: Bindings, display: Display) -> void:
	_prompt = prompt
	_bindings = bindings
	_display = display


func follow(hand: InteractorNode) -> void:
	if _hand:
		_hand.focus_changed.disconnect(_on_focus_changed)
		for announcement in _list_signals():
			announcement.disconnect(mark_stale)
	held.listen_to(null)
	_hand = hand
	_is_stale = true
	_was_told_of_focus = false
	if _hand:
		_hand.focus_changed.connect(_on_focus_changed)
		for announcement in _list_signals():
			announcement.connect(mark_stale)


func mark_stale(..._arguments: Array) -> void:
	_is_stale = true


# A game may set the prompt's properties in every frame.
func note_setting(before: Variant, after: Variant) -> void:
	_is_stale = _is_stale or not is_same(before, after)


# Whether there was nothing to word or to mark, and still is not.
func is_idle() -> bool:
	if held.may_equip and held.has_request_changed(_hand):
		_is_stale = true
	# No signal says that a request to use something is on its way to the server.
	return not (_is_stale or _is_busy) and _hand.get_use_phase() == InteractionSystem.PHASE_NONE


func has_changed(content: Content, delta: float) -> bool:
	_age += delta
	if _is_stale or _age > _LIFETIME or _list_facts() != _facts:
		return true
	if held.may_equip and held.has_request_changed(_hand):
		return true
	# The conditions that this asks may remove the player.
	if held.has_new_values and (held.has_offer_changed(_hand) or not _hand):
		return true
	return _display.is_shown and (_bindings.has_changed() or _has_take_changed(content, delta))


# Call it just before the prompt is worded.
func start_over() -> void:
	_age = 0.0
	_next_search = 0.0
	if _is_stale:
		held.may_equip = _hand.is_locally_controlled() and _hand.find_inventory() != null
	held.look(_hand)
	if not _hand:
		return
	_find_inputs()
	_focus = _hand.get_focused_target()
	_item = held.node if is_instance_valid(held.node) else _hand.get_held_target()
	# A hand that is untracked between two ticks hides its focus, and gives no signal either way.
	_is_stale = _was_told_of_focus and not _focus
	_is_busy = _focus or _item or not _hand.get_nearby_targets().is_empty()
	_has_options = not _hand.get_options().is_empty()
	_may_be_taken = _focus and not _item and Parts.has_grab_component(_focus)
	_manipulation = Parts.find_manipulation(_item) if _item else null
	_shared = Parts.find_manipulation(_focus) if _may_be_taken else _manipulation
	if _shared and not _depends_on_hands(_shared):
		_shared = null
	_facts = _list_facts()


func _depends_on_hands(item: ManipulationNode) -> bool:
	if Parts.is_held_by_force(item):
		return true
	return item.profile != null and item.profile.sharing == ManipulationProfile.SHARING_SHARED


func _has_take_changed(content: Content, delta: float) -> bool:
	# A focus with no options is lost once it cannot be taken, and there is a signal for that.
	if not _may_be_taken or (content.offers_take and not _has_options):
		return false
	# Asking is a search, so it is done only as often as the hand searches.
	_next_search -= delta
	if _next_search > 0.0:
		return false
	_next_search += 1.0 / _hand.focus_update_hz
	return _hand.can_grab(_focus) != content.offers_take


func _list_signals() -> Array[Signal]:
	return [
		_hand.action_completed,
		_hand.child_order_changed,
		_hand.held_target_changed,
		_hand.nearby_changed,
		_hand.options_changed,
		held.changed,
		_bindings.changed,
		_display.changed,
		ProjectSettings.settings_changed,
	]


func _find_inputs() -> void:
	desktop_input = null
	xr_input = null
	placement = null
	for child in _hand.get_children():
		if child is InteractionXRInput:
			xr_input = child
		elif child is InteractionDesktopInput and not desktop_input:
			desktop_input = child
		elif child is InteractionPlacement and not placement:
			placement = child


func _list_facts() -> Array:
	var phase := _hand.get_use_phase()
	return [
		phase,
		_display.viewport.get_camera_3d() if _display.viewport else _ABSENT,
		_list_input_facts(),
		_focus.get_meta(Content.TAKE_TEXT, false) if _focus else _ABSENT,
		_hand.get_use_time() if _has_options else 0.0,
		_list_item_facts() if _item else _ABSENT,
		_shared.get_hand_count() if _shared else 0,
		_list_use_facts() if phase != InteractionSystem.PHASE_NONE else _ABSENT,
	]


func _list_input_facts() -> Array:
	if desktop_input:
		return desktop_input._list_prompt_facts()
	if xr_input:
		return [xr_input.hold_to_carry, xr_input.grip_action, xr_input.trigger_action]
	return [_prompt.device, _prompt.use_action, _prompt.throw_action, _prompt.selected_index]


func _list_item_facts() -> Array:
	var profile := _manipulation.get_profile() if _manipulation else null
	return [
		_item.get_meta(Content.USE_TEXT, false),
		_manipulation and _manipulation.has_connections(&"used"),
		profile.get_constraint() if profile else ManipulationProfile.CONSTRAINT_NONE,
		profile.get_allow_throw() if profile else true,
		[placement.has_ghost(), placement.is_ghost_valid()] if placement else _ABSENT,
	]


# options_changed says nothing of the option that is in use.
func _list_use_facts() -> Array:
	var option := _hand.get_used_option()
	if not option:
		return _ABSENT
	return [_hand.get_used_target(), option.text, option.sub_text, option.icon, option.interruption]


func _on_focus_changed(_previous: Node3D, current: Node3D) -> void:
	_was_told_of_focus = current != null
	_is_stale = true
