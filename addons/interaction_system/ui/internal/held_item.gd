extends RefCounted
# The item that a prompt's hints are about, and its options. Not part of the public API.

# Its state has changed.
signal changed

const Parts := preload("parts.gd")

# Asking what is on offer runs conditions, and a battery's value changes in every tick.
const _CHECK_INTERVAL := 0.1

# These are as look() found them. The node may have been freed since.
var node: Node3D
var is_equipped := false
var is_tool := false
var options: Array[InteractionOption] = []
# No signal says that a hand has asked to equip something, so one with an inventory is asked.
var may_equip := false
var has_new_values := false

var _requested_id := 0
var _interactable: InteractableNode
var _next_check := 0


# It asks scripts, which may remove the player.
func look(hand: InteractorNode) -> void:
	var requested := hand.get_requested_target()
	_requested_id = requested.get_instance_id() if requested else 0
	is_equipped = may_equip and hand.get_equipped_slot() >= 0
	# An equipped item counts from the request on, and one that is taken from the answer on.
	node = requested if is_equipped or requested == hand.get_held_target() else null
	listen_to(Parts.find_interactable(node) if node else null)
	has_new_values = false
	options = []
	if _interactable:
		options = hand.get_held_options()
	is_tool = not options.is_empty()
	if not is_tool and is_instance_valid(_interactable) and is_instance_valid(hand):
		is_tool = not hand.get_held_options(true).is_empty()


func listen_to(interactable: InteractableNode) -> void:
	if is_instance_valid(_interactable):
		if interactable == _interactable:
			return
		_interactable.state_changed.disconnect(_on_state_changed)
		_interactable.shared_value_changed.disconnect(_on_value_changed)
	_interactable = interactable
	if interactable:
		interactable.state_changed.connect(_on_state_changed)
		interactable.shared_value_changed.connect(_on_value_changed)


func has_request_changed(hand: InteractorNode) -> bool:
	var requested := hand.get_requested_target()
	return (requested.get_instance_id() if requested else 0) != _requested_id


func has_offer_changed(hand: InteractorNode) -> bool:
	var tick := Engine.get_physics_frames()
	if tick < _next_check:
		return false
	_next_check = tick + roundi(_CHECK_INTERVAL * Engine.physics_ticks_per_second)
	has_new_values = false
	return hand.get_held_options() != options


func _on_state_changed(_state: StringName) -> void:
	if is_tool:
		changed.emit()


func _on_value_changed(_key: StringName, _value: Variant) -> void:
	has_new_values = is_tool
