extends StaticBody3D
## Sends every item back to where it began.


# Fires on the server, whoever pressed the button, and only the server may reset.
func _on_interacted(_interactor: InteractorNode, _option: Resource) -> void:
	InteractionSystem.reset_all(self)
