class_name Firearm
extends RigidBody3D
## Fires along its muzzle's -Z when it is used, and knocks over what it hits.
##
## Its ManipulationNode broadcasts its events, so every peer draws the shot. Only the server pushes.

## On every peer. [param body] is what the shot hit, or null.
signal fired(body: Node3D)

const RANGE := 60.0

@export_range(0.0, 20.0, 0.1, "suffix:N·s") var impulse := 2.0

@onready var muzzle: Marker3D = $Muzzle
@onready var _trigger_grip: GripPoint = $Main
@onready var _shot: Shot = $Muzzle/Shot


func _on_used(hand: InteractorNode) -> void:
	if not hand or hand.get_grip_point() != _trigger_grip:
		return
	var end := muzzle.to_global(Vector3.FORWARD * RANGE)
	var ray := PhysicsRayQueryParameters3D.create(muzzle.global_position, end)
	ray.exclude = [get_rid()]
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	end = hit.get("position", end)
	_shot.play(muzzle.global_transform, muzzle.global_position.distance_to(end))
	var body: Node3D = hit.get("collider")
	if body is RigidBody3D and multiplayer.is_server():
		var push := -muzzle.global_basis.z * impulse
		(body as RigidBody3D).apply_impulse(push, end - body.global_position)
	fired.emit(body)
