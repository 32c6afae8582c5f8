extends InteractionInventory
## Takes only what is light.


func _can_store(target: Node3D) -> bool:
	return target.mass < 2.0
