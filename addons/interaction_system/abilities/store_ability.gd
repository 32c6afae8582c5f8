@icon("../icons/interaction_store_ability.svg")
class_name InteractionStoreAbility
extends InteractionAbility
## Puts the target into its user's inventory: a "Collect".
##
## The target must be an item. The option is on offer only while
## [method InteractorNode.find_inventory] would take that. It runs on the server.


func _can_activate(query: InteractionQuery) -> bool:
	var inventory := query.interactor.find_inventory()
	return inventory != null and inventory.can_store(query.target)


func _start(use: InteractionUse) -> void:
	var inventory := use.interactor.find_inventory()
	var item := use.target
	# Storing first would interrupt the use.
	use.finish()
	if inventory:
		inventory.store(item)
