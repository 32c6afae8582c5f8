extends Node
## Lets a toggle up when the lab is reset.

@export var button: InteractionPushButton


func put_back() -> void:
	if multiplayer.is_server():
		button.set_down(false)
