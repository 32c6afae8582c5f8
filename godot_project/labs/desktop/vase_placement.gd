extends InteractionPlacement
## Places only vases, so that the other stations show plain dropping.


func _on_held_target_changed(target: Node3D) -> void:
	enabled = target != null and target.is_in_group(&"vases")
