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
const RING_PELLETS := 6

@export_range(0.0, 20.0, 0.1, "suffix:N·s") var impulse := 2.0
## Above 0, a ring of pellets flies at this angle round the one in the middle.
@export_range(0.0, 15.0, 0.1, "radians_as_degrees") var spread := 0.0

@onready var muzzle: Marker3D = $Muzzle
@onready var _manipulation: ManipulationNode = $ManipulationNode
@onready var _shot: Shot = $Muzzle/Shot


func _on_interacted(_hand: InteractorNode, option: InteractionOption) -> void:
	if option.id != &"fire":
		return
	for direction in _list_pellets():
		var hit := _trace(direction)
		var body := hit.get("collider") as RigidBody3D
		if body:
			var point: Vector3 = hit["position"]
			body.apply_impulse(direction * impulse, point - body.global_position)


func _on_use_shown(_hand: InteractorNode, option: InteractionOption) -> void:
	if option.id != &"fire":
		return
	var hit := _trace(-muzzle.global_basis.z)
	var end: Vector3 = hit.get("position", muzzle.to_global(Vector3.FORWARD * RANGE))
	_shot.play(muzzle.global_transform, muzzle.global_position.distance_to(end))
	_manipulation.apply_recoil(KICK, CLIMB)
	fired.emit(hit.get("collider"))


func _list_pellets() -> Array[Vector3]:
	var ahead := -muzzle.global_basis.z
	var directions: Array[Vector3] = [ahead]
	if spread > 0.0:
		var aside := ahead.rotated(muzzle.global_basis.y.normalized(), spread)
		for pellet in RING_PELLETS:
			directions.append(aside.rotated(ahead.normalized(), TAU * pellet / RING_PELLETS))
	return directions


func _trace(direction: Vector3) -> Dictionary:
	var start := muzzle.global_position
	var ray := PhysicsRayQueryParameters3D.create(start, start + direction * RANGE)
	ray.exclude = [get_rid()]
	return get_world_3d().direct_space_state.intersect_ray(ray)
