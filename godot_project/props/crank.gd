class_name Crank
extends StaticBody3D
## Drives a fan for as long as the button is held.
##
## Its option's ability never finishes, and is interrupted on release. Every peer knows who is
## using a target, so the crank needs no state.

## How fast the handle turns in one second. The fan is geared up from it.
@export_range(0.0, 720.0, 1.0, "radians_as_degrees") var speed := TAU * 0.8
@export var gear_ratio := 2.5

@onready var fan: Node3D = $Fan
@onready var _handle: Node3D = $Handle


func _ready() -> void:
	set_physics_process(false)


func _physics_process(delta: float) -> void:
	_handle.rotate_z(-speed * delta)
	fan.rotate_z(-speed * gear_ratio * delta)


func _on_user_changed(user: InteractorNode) -> void:
	set_physics_process(user != null)
