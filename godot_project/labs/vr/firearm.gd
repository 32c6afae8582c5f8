class_name Firearm
extends RigidBody3D
## Fires along its muzzle's -Z when it is used, and knocks over what it hits.
##
## Every peer draws the shot, and the shooter's does so at the press. Only the server pushes.

## On every peer. [param body] is what the shot hit, or null.
signal fired(body: Node3D)

const RANGE := 60.0
const KICK := Vector3(0.0, 0.0, 0.02)
const CLIMB := Vector3(0.06, 0.0, 0.0)

@export_range(0.0, 20.0, 0.1, "suffix:N·s") var impulse := 2.0

@onready var muzzle: Marker3D = $Muzzle
@onready var _manipulation: ManipulationNode = $ManipulationNode
@onready var _shot: Shot = $Muzzle/Shot


func _on_interacted(_hand: InteractorNode, _option: InteractionOption) -> void:
	var hit := _trace()
	var body := hit.get("collider") as RigidBody3D
	if body:
		var point: Vector3 = hit["position"]
		body.apply_impulse(-muzzle.global_basis.z * impulse, point - body.global_position)


func _on_use_shown(_hand: InteractorNode, _option: InteractionOption) -> void:
	var hit := _trace()
	var end: Vector3 = hit.get("position", muzzle.to_global(Vector3.FORWARD * RANGE))
	_shot.play(muzzle.global_transform, muzzle.global_position.distance_to(end))
	_manipulation.apply_recoil(KICK, CLIMB)
	fired.emit(hit.get("collider"))


func _trace() -> Dictionary:
	var end := muzzle.to_global(Vector3.FORWARD * RANGE)
	var ray := PhysicsRayQueryParameters3D.create(muzzle.global_position, end)
	ray.exclude = [get_rid()]
	return get_world_3d().direct_space_state.intersect_ray(ray)
