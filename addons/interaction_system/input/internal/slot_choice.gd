extends RefCounted
# Which slot of a hotbar is selected, and what the slots hold once the hand's requests are granted.
# Not part of the public API.

signal changed

const Parts := preload("../../ui/internal/parts.gd")

const NONE := -1

# A flick of the wheel must not use up the requests that a hand may have unanswered.
const _MOST_UNANSWERED := 12
# With more slots than this, a step passes over runs of empty ones.
const _FEW_SLOTS := 10

var selected := 0
var assigns_taken := true

var _hand: InteractorNode
# What a refusal goes back to.
var _granted := 0
# For each request that has no answer yet, oldest first: the slot that it selects.
var _unanswered: Array[int] = []
# The items that those requests put into slots.
var _expected: Dictionary[int, Variant] = {}
var _is_held_back := false
# Whether the hand has got an item since it was last free to give that a slot.
var _has_taken := false


func follow(hand: InteractorNode) -> void:
	if _hand:
		_hand.action_completed.disconnect(_on_action_completed)
		_hand.held_target_changed.disconnect(_on_held_target_changed)
	_hand = hand
	_unanswered.clear()
	_expected.clear()
	_is_held_back = false
	if _hand:
		_hand.action_completed.connect(_on_action_completed)
		_hand.held_target_changed.connect(_on_held_target_changed)


func get_item(inventory: InteractionInventory, slot: int) -> Node3D:
	var expected: Variant = _expected.get(slot)
	return expected if is_instance_valid(expected) else inventory.get_item(slot)


func select(inventory: InteractionInventory, slot: int) -> void:
	_is_held_back = _unanswered.size() >= _MOST_UNANSWERED
	if _is_held_back:
		selected = slot
	else:
		_switch(inventory, slot)
	changed.emit()


# The slot that a step leads to. It goes round, by way of NONE if no slot would empty the hand.
func find_neighbour(inventory: InteractionInventory, from: int, direction: int) -> int:
	var count := inventory.slot_count
	var slot := from
	for _attempt in count + 1:
		slot = wrapi(slot + direction, NONE, count)
		if _is_stop(inventory, slot):
			return slot
	return from


# Takes up what the server or the game's own requests have put into the hand.
func catch_up(inventory: InteractionInventory) -> void:
	if not _unanswered.is_empty():
		return
	var equipped := _hand.get_equipped_slot()
	_granted = equipped if equipped != NONE else mini(_granted, inventory.slot_count - 1)
	selected = _granted


func _is_stop(inventory: InteractionInventory, slot: int) -> bool:
	if slot == NONE:
		return range(inventory.slot_count).all(
			func(other: int) -> bool: return get_item(inventory, other) != null
		)
	var item := get_item(inventory, slot)
	if not item:
		return inventory.slot_count <= _FEW_SLOTS or slot == 0 or get_item(inventory, slot - 1)
	# A slot that is always refused would bar the way to those behind it.
	var manipulation := Parts.find_manipulation(item)
	return manipulation != null and manipulation.grab_enabled and not _has_other_hand(manipulation)


func _switch(inventory: InteractionInventory, slot: int) -> void:
	# An item that was taken a moment ago has no slot yet.
	if _has_taken or _hand.get_held_target() != _hand.get_requested_target():
		_assign(inventory, selected if assigns_taken else NONE)
	if not _assign(inventory, slot) and _hand:
		var held := _hand.get_requested_target()
		if slot != NONE:
			_unanswered.append(slot)
			_hand.request_equip(slot)
		elif held:
			_unanswered.append(slot)
			_hand.request_stow()
		else:
			_granted = slot
		# An item that stays where it was has no room, and the answer will say so.
		if held and _hand and _hand.get_requested_target() == held:
			if slot == NONE or _hand.get_equipped_slot() != slot:
				return
	selected = slot


# Gives the slot to a held item that has none, if that is sure to be granted. Says whether it did.
func _assign(inventory: InteractionInventory, slot: int) -> bool:
	var item := _hand.get_requested_target() if _hand else null
	if not item or slot == NONE or slot >= inventory.slot_count or _hand.get_equipped_slot() >= 0:
		return false
	var manipulation := Parts.find_manipulation(item)
	if not manipulation or _has_other_hand(manipulation) or not inventory.can_store(item, slot):
		return false
	# The inventory's _can_store() may have removed the player.
	var hand := _hand
	if hand:
		_expected[slot] = item
		_unanswered.append(slot)
		hand.request_assign_slot(slot)
	return hand != null


func _has_other_hand(manipulation: ManipulationNode) -> bool:
	return manipulation.get_hands().any(func(other: InteractorNode) -> bool: return other != _hand)


func _settle() -> void:
	var inventory := _hand.find_inventory() if _hand.is_locally_controlled() else null
	if _unanswered.is_empty():
		_expected.clear()
	if inventory and _is_held_back:
		select(inventory, mini(selected, inventory.slot_count - 1))
	elif inventory and _unanswered.is_empty():
		catch_up(inventory)
		if _has_taken and assigns_taken:
			_assign(inventory, selected)
	_has_taken = _has_taken and _is_held_back
	changed.emit()


func _on_action_completed(_target: Node3D, action: int, accepted: bool, _reason: int) -> void:
	if action != InteractionSystem.ACTION_STOW and action != InteractionSystem.ACTION_EQUIP:
		return
	if not _unanswered.is_empty():
		var slot: int = _unanswered.pop_front()
		_granted = slot if accepted else _granted
	_settle()


func _on_held_target_changed(target: Node3D) -> void:
	_has_taken = target != null
	_settle()
