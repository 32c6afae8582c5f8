extends MeshInstance3D
## Shows where a held part will go if it is let go now. The dock works without it.


func _on_hover_changed(target: Node3D) -> void:
	visible = target != null
