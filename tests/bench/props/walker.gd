extends CharacterBody3D
## The least that a first-person player does: it walks, and casts one ray from its camera.

const SPEED := 3.5
const REACH := 3.0

var seen: Object

var _ray := PhysicsRayQueryParameters3D.new()

@onready var _camera: Camera3D = $Camera


func _physics_process(delta: float) -> void:
	var walk := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * SPEED
	velocity = basis * Vector3(walk.x, velocity.y, walk.y)
	if not is_on_floor():
		velocity += get_gravity() * delta
	move_and_slide()
	var view := _camera.global_transform
	_ray.from = view.origin
	_ray.to = view.origin - view.basis.z * REACH
	seen = get_world_3d().direct_space_state.intersect_ray(_ray).get("collider")
