extends Node3D
# A visible hand, the child of an InteractorNode. Its InteractionHandModifier places and poses it.
# Not part of the public API.

@export var input: InteractionXRInput

# The grip and the trigger, from 0 to 1. The player's synchronizer replicates it.
var squeeze := Vector2.ZERO:
	get:
		var hand := get_parent() as InteractorNode
		if hand and is_instance_valid(input) and hand.is_locally_controlled():
			return Vector2(input.get_grip(), input.get_trigger())
		return squeeze
