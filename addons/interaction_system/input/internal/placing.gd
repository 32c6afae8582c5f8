extends RefCounted
# Turns putting an item down into placing it at its ghost. Not part of the public API.

const Parts := preload("../../ui/internal/parts.gd")
const WorldScale := preload("world_scale.gd")

# An item that is let go faster than this over the pawn's ground is being thrown.
const _GENTLE_SPEED := 1.0

var _hand: InteractorNode
var _item_id := 0


static func is_thrown(hand: InteractorNode) -> bool:
	var target := hand.get_held_target()
	var item := Parts.find_manipulation(target) if target else null
	if not item or not InteractionPlacement.find_on(hand):
		return false
	var speed := item.get_linear_velocity().distance_to(hand.get_ground_velocity())
	return speed > _GENTLE_SPEED * WorldScale.of(hand)


# Returns whether it asked. With `must_let_go` the button that carried the item is up, so the item
# drops if the server refuses.
func try_place(hand: InteractorNode, must_let_go: bool) -> bool:
	var placement := InteractionPlacement.find_on(hand)
	if not placement or not placement.is_ghost_valid():
		return false
	if must_let_go and not hand.action_completed.is_connected(_on_action_completed):
		_hand = hand
		_item_id = hand.get_requested_target().get_instance_id()
		hand.action_completed.connect(_on_action_completed)
	return placement.place()


func _on_action_completed(_target: Node3D, action: int, accepted: bool, _reason: int) -> void:
	if action != InteractionSystem.ACTION_PLACE:
		return
	_hand.action_completed.disconnect(_on_action_completed)
	var item := _hand.get_requested_target()
	if not accepted and item and item.get_instance_id() == _item_id:
		_hand.request_release(Vector3.ZERO, Vector3.ZERO)
