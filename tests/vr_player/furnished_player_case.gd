extends "player_case.gd"
## The VR player on mesh ground among furniture, offline and as a client on a rough link.

const ROUGH := {lag = 0.075, jitter = 0.03, loss = 0.05}
## The top of the ground.
const GROUND := 0.01


func add_vr_player():
	if mode == "client":
		Stage.apply(stage.local.wire, ROUGH)
	var plane := PlaneMesh.new()
	Stage.apply(plane, {size = Vector2(16, 16), subdivide_width = 15, subdivide_depth = 15})
	var ground := place_node(StaticBody3D, null, {position = Vector3.UP * GROUND})
	place_node(CollisionShape3D, ground, {shape = plane.create_trimesh_shape()})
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


func place_node(kind: Variant, parent: Node = null, settings := {}) -> Node:
	return stage.place(func(): return kind.new(), parent if parent else stage.local.level, settings)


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


## Checks a figure that the addon promises, and prints it under [code]--verbose[/code].
func expect_figure(what: String, actual: float, limit: float) -> void:
	if "--verbose" in OS.get_cmdline_user_args():
		print("      %s: %.4f (limit %s)" % [what, actual, limit])
	expect_less(actual, limit, what)


class Helm:
	extends Node

	var steer: Callable

	func _physics_process(delta):
		steer.call(delta)
