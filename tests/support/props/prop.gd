class_name Prop
extends Node3D
## A box-shaped body with short names for its parts. Each is null if the prop has no such part.

var manipulation: ManipulationNode:
	get:
		return get_node_or_null("Manipulation")

var interactable: InteractableNode:
	get:
		return get_node_or_null("Interactable")

var size: Vector3:
	get:
		return $Shape.shape.size
	set(value):
		$Shape.shape.size = value
