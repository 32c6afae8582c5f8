extends RefCounted
# Works a held item's options from buttons, on any device. Not part of the public API.
#
# A hand does one thing at a time, so the last press wins. When that button comes up, an earlier one
# that is still down goes on repeating.

const Parts := preload("../../ui/internal/parts.gd")


class Down:
	# Whatever the input node knows the button by.
	var button: Variant
	var item_id: int
	var repeated_ids: Array[StringName] = []


# Whether an earlier button waits to go on, and so advance() is needed in every tick.
var is_resuming := false

var _hand: InteractorNode
var _down: Array[Down] = []
# The press that the hand is acting on.
var _current: Down
var _unanswered := 0


static func id_of(option: InteractionOption) -> StringName:
	return option.id if option.id else &"use"


# Whether it is no news to the player: a click that came between two shots fires the next one.
static func is_early_repeat(hand: InteractorNode, target: Node3D, reason: int) -> bool:
	if reason != InteractionSystem.REJECT_COOLDOWN or target != hand.get_requested_target():
		return false
	var repeats := func(option: InteractionOption) -> bool: return option.repeat_while_down
	return hand.get_held_options().any(repeats)


func follow(hand: InteractorNode) -> void:
	release_all()
	if is_instance_valid(_hand):
		_hand.action_completed.disconnect(_on_action_completed)
	_hand = hand
	_unanswered = 0
	if _hand:
		_hand.action_completed.connect(_on_action_completed)


# The options are those on the button, in the order of InteractorNode.get_held_options().
func press(button: Variant, options: Array[InteractionOption]) -> void:
	suspend()
	var item := _hand.get_requested_target() if _has_local_hand() else null
	if not item:
		return
	_current = Down.new()
	_current.button = button
	_current.item_id = item.get_instance_id()
	for option in options:
		if option.repeat_while_down:
			_current.repeated_ids.append(id_of(option))
	_down.append(_current)
	_ask(item, _choose(item, options))


func release(button: Variant) -> void:
	var index := _down.find_custom(func(down: Down) -> bool: return is_same(down.button, button))
	if index >= 0 and _down.pop_at(index) == _current:
		suspend()
		resume()


func release_all() -> void:
	_down.clear()
	suspend()


# The hand is wanted for something else, until resume().
func suspend() -> void:
	is_resuming = false
	if _current:
		_current = null
		if _has_local_hand():
			_hand.release_interaction()


func resume() -> void:
	is_resuming = not _current and not _down.is_empty()


func advance() -> void:
	var item := _hand.get_requested_target() if _has_local_hand() else null
	var repeats := func(down: Down) -> bool:
		return item and down.item_id == item.get_instance_id() and not down.repeated_ids.is_empty()
	var index := _down.rfind_custom(repeats)
	is_resuming = index >= 0
	# Asking during a reload would be refused, or count as its second press.
	if not is_resuming or _unanswered > 0 or _hand.get_use_phase() != InteractionSystem.PHASE_NONE:
		return
	var down := _down[index]
	for option: InteractionOption in _hand.get_held_options():
		if is_resuming and id_of(option) in down.repeated_ids:
			is_resuming = false
			_current = down
			_ask(item, id_of(option))


func _ask(item: Node3D, id: StringName) -> void:
	_unanswered += 1
	_hand.request_interaction_with(item, id)


# With none on offer it still names one, whose refusal tells the player why.
func _choose(item: Node3D, options: Array[InteractionOption]) -> StringName:
	if options.all(func(option: InteractionOption) -> bool: return option.holder_action.is_empty()):
		return &""
	var used := _hand.get_used_option()
	if used in options:
		return id_of(used)
	var interactable := Parts.find_interactable(item)
	var state := interactable.state if interactable else &""
	for option in options:
		if option.required_state.is_empty() or option.required_state == state:
			return id_of(option)
	return id_of(options[0])


func _has_local_hand() -> bool:
	return is_instance_valid(_hand) and _hand.is_locally_controlled()


func _on_action_completed(_target: Node3D, action: int, _accepted: bool, _reason: int) -> void:
	if action == InteractionSystem.ACTION_INTERACT:
		_unanswered = maxi(_unanswered - 1, 0)
