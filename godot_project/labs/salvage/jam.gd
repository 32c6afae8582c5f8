extends InteractableNode
## Keeps a door or a drawer shut until it is forced. The option says what that takes.

## How far it springs open, in radians or metres.
@export var ajar := 0.4

@onready var _handle: ManipulationNode = $"../ManipulationNode"


func _on_interacted(_hand: InteractorNode, option: InteractionOption) -> void:
	if option.id == &"force":
		_handle.grab_enabled = true
		create_tween().tween_method(_handle.set_handle_value, 0.0, ajar, 0.4)
