extends StaticBody3D
## Sends every item back to where it began, and has the props beside it forget their states.


# Fires on the server, whoever pressed the button, and only the server may reset.
func _on_interacted(_interactor: InteractorNode, _option: InteractionOption) -> void:
	InteractionSystem.reset_all(self)
	get_parent().propagate_call(&"put_back")
