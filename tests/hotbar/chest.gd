extends StaticBody3D

@onready var inventory: InteractionInventory = $InteractionInventory


# Connected to the InteractableNode's interacted, which fires on the server.
func _on_interacted(hand: InteractorNode, _option: InteractionOption) -> void:
	if hand.get_held_target():
		inventory.store(hand.get_held_target())
		return
	for slot in inventory.slot_count:
		if inventory.get_item(slot) and hand.give_item(inventory.get_item(slot)):
			return
