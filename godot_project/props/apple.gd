class_name Apple
extends StaticBody3D
## One target with two options, Collect and Consume. Each sets a state, and this shows it.
##
## A game would fill an inventory or heal in [code]interacted[/code], which names the option and the
## hand, on the server.

const RIPE := &"ripe"
const COLLECTED := &"collected"
const EATEN := &"eaten"

## Where it lies once it is collected.
@export var place_in_basket: Node3D

@onready var interactable: InteractableNode = $InteractableNode
@onready var flesh: Node3D = $Flesh
@onready var _home := position


## The reset button calls this, on the server.
func put_back() -> void:
	interactable.state = RIPE


func _on_state_changed(state: StringName) -> void:
	flesh.visible = state != EATEN
	if state == COLLECTED:
		global_position = place_in_basket.global_position
	else:
		position = _home
	reset_physics_interpolation()
