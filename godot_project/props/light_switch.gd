class_name LightSwitch
extends Node3D
## A switch that must be held for a moment. Its two options flip the state, and this shows it.

const ON := &"on"

@onready var light: Node3D = $Lamp/Light
@onready var _lever: Node3D = $Switch/Lever


func _on_state_changed(state: StringName) -> void:
	light.visible = state == ON
	_lever.rotation_degrees.x = -35.0 if state == ON else 35.0
