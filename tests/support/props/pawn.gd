class_name Pawn
extends CharacterBody3D
## A first-person player, with eyes 1.5 m up and a ray hand under the camera.

## Whether gravity and collisions move it. Otherwise it stays where a test puts it.
var walks := false

var camera: Camera3D:
	get:
		return $Camera

var hand: InteractorNode:
	get:
		return get_node_or_null("Camera/Hand")

## The peer that plays this pawn.
var player: int:
	get:
		return get_multiplayer_authority()
	set(peer):
		set_multiplayer_authority(peer)


func _physics_process(delta: float) -> void:
	if walks:
		velocity += get_gravity() * delta
		move_and_slide()


func aim_at(point: Vector3) -> void:
	camera.look_at(point)
