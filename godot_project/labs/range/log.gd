extends StaticBody3D
## Shows its DestructibleNode's health as a crack, and falls in two at the end, on every peer.

## The crack's width at no health, in metres.
const WIDEST_CRACK := 0.09

@export var halves: PackedScene

@onready var _destructible: DestructibleNode = $DestructibleNode
@onready var _left: Node3D = $Left
@onready var _right: Node3D = $Right
@onready var _full_health := _destructible.health


func _on_health_changed(health: float) -> void:
	_right.position.x = (1.0 - health / _full_health) * WIDEST_CRACK / 2.0
	_left.position.x = -_right.position.x


func _on_destroyed(_position: Vector3) -> void:
	var remains: Node3D = halves.instantiate()
	remains.transform = transform
	add_sibling(remains)
