class_name Magazine
extends RigidBody3D
## Keeps its rounds in a shared value, so that every peer knows them and a saved game has them.

## Set it on the server.
var rounds: int:
	get:
		return _interactable.get_shared_value(&"rounds")
	set(value):
		_interactable.set_shared_value(&"rounds", value)

@onready var _interactable: InteractableNode = $InteractableNode
@onready var _top_round: Node3D = $Round
@onready var _capacity := rounds


## For the lab's reset, which leaves shared values alone.
func put_back() -> void:
	if multiplayer.is_server():
		rounds = _capacity


func _on_shared_value_changed(_key: StringName, _value: Variant) -> void:
	_top_round.visible = rounds > 0
