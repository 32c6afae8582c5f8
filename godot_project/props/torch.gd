class_name Torch
extends RigidBody3D
## An item that does something in the hand. Its InteractableNode carries the state to every peer.

const ON := &"on"
const OFF := &"off"

@onready var interactable: InteractableNode = $InteractableNode


func _on_used(_hand: InteractorNode) -> void:
	interactable.state = OFF if interactable.state == ON else ON


func _on_state_changed(state: StringName) -> void:
	($Beam as Node3D).visible = state == ON
