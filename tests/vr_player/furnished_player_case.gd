extends "player_case.gd"
## The VR player on mesh ground among furniture, offline and as a client on a rough link.

## The top of the ground.
const GROUND := 0.01


func add_vr_player():
	if mode == "client":
		roughen(stage.local.wire)
	place_mesh_ground()
	await super()
	# For the machines that join later.
	stage.call_on(player, func(copy): copy.set_multiplayer_authority(stage.local.id))


func after_each():
	XRServer.world_scale = 1.0
	super()


## Also waits for a reliable packet that is lost twice.
func settle() -> void:
	await super()
	if mode != "offline":
		await seconds(0.3)


## A box of the class [param kind], which [param is_mesh] makes hollow and of triangles.
func place_solid(kind, at: Vector3, size: Vector3, parent: Node = null, is_mesh := false) -> Node3D:
	var solid := place_node(kind, parent, {position = at})
	var box = BoxMesh.new() if is_mesh else BoxShape3D.new()
	box.size = size
	place_node(CollisionShape3D, solid, {shape = box.create_trimesh_shape() if is_mesh else box})
	return solid


## A vessel with a deck at [param at], which the server moves and a synchronizer replicates.
func place_ship(at: Vector3) -> Node3D:
	var ship := place_node(AnimatableBody3D, null, {position = at})
	var deck := BoxShape3D.new()
	deck.size = Vector3(10, 1, 10)
	place_node(CollisionShape3D, ship, {shape = deck, position = Vector3.DOWN * 0.5})
	var config := SceneReplicationConfig.new()
	config.add_property(^".:transform")
	place_node(MultiplayerSynchronizer, ship, {replication_config = config})
	return ship


## Has [param ship] speed up to 15 m/s and turn, from now on.
func set_sail(ship: Node3D) -> void:
	var state := {speed = 0.0, course = ship.transform}
	var helm := Helm.new()
	helm.steer = func(delta):
		state.speed = minf(state.speed + 10.0 * delta, 15.0)
		state.course = state.course.rotated_local(Vector3.UP, 0.01 * state.speed * delta)
		state.course = state.course.translated_local(Vector3.FORWARD * state.speed * delta)
		helm.get_parent().transform = state.course
	server(ship).add_child(helm)


## Moves a tracker to [param to] in a line, and calls [param step] at the end of each frame.
func reach(tracker, to: Vector3, duration := 0.2, step := func(): pass) -> void:
	var from: Transform3D = tracker.get_pose(&"default").transform
	var count := ceili(duration / get_process_delta_time() - 0.001)
	for frame in count:
		move(tracker, from.origin.lerp(to, (frame + 1.0) / count), from.basis.get_euler())
		await end_of_frame()
		step.call()
		await frames()


class Helm:
	extends Node

	var steer: Callable

	func _physics_process(delta):
		steer.call(delta)
