class_name Chest
extends InteractableNode
## Offers to put the held item into the inventory beside it, or to take the last one out.
##
## A VR hand needs none of this: it reaches into the inventory's capture radius.

@export var inventory: InteractionInventory
@export var put_in: InteractionOption
@export var take_out: InteractionOption
## Lists what is inside.
@export var label: Label3D


func _gather_options(query: InteractionQuery) -> Array[InteractionOption]:
	var held := query.interactor.get_held_target()
	if held and inventory.can_store(held):
		return [put_in]
	if not held and not list_items().is_empty():
		return [take_out]
	return []


func list_items() -> Array:
	return range(inventory.slot_count).map(inventory.get_item).filter(is_instance_valid)


# Fires on the server, which alone may store and give.
func _on_interacted(interactor: InteractorNode, option: InteractionOption) -> void:
	if option.id == put_in.id:
		inventory.store(interactor.get_held_target())
	else:
		interactor.give_item(list_items().back())


# Fires on every peer.
func _on_slot_changed(_slot: int, _item: Node3D) -> void:
	label.text = "%d / %d" % [list_items().size(), inventory.slot_count]
