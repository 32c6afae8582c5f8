extends Node3D
## A level that listens to one of its items, and keeps a reference to it.

@export var favourite: Node3D

var grips := 0


func _on_grip_started(_hand: InteractorNode, _first: bool, amount: int) -> void:
	grips += amount
