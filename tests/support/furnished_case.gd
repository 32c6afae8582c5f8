class_name FurnishedCase
extends PlayCase
## A [PlayCase] with the furniture and the items of several parts that a game has.

const PHYSICS := {movement = ManipulationProfile.MOVEMENT_PHYSICS}
const SLIDES := {
	constraint = ManipulationProfile.CONSTRAINT_LINEAR,
	constraint_axis = Vector3.BACK,
	maximum_hands = 1,
}
const WEIGHTY := {gravity_scale = 1.0}


## A box of the class [param kind] under [param parent], with a profile if it is to be an item.
func place_box(kind: Variant, at: Vector3, size: Vector3, profile = null, parent = null) -> Prop:
	var build := func():
		var box: Node3D = kind.new()
		box.set_script(Prop)
		if box is AnimatableBody3D:
			box.sync_to_physics = false
		var shape := CollisionShape3D.new()
		shape.name = "Shape"
		shape.shape = BoxShape3D.new()
		box.add_child(shape)
		if profile != null:
			var part := ManipulationNode.new()
			part.name = "Manipulation"
			box.add_child(part)
		for child in box.get_children():
			child.owner = box
		return box
	var settings := {position = at, size = size}
	if profile != null:
		settings.merge(with_profile(profile))
	return stage.place(build, parent if parent else stage.local.level, settings)


func place_node(kind: Variant, parent: Node = null, settings := {}) -> Node:
	return stage.place(func(): return kind.new(), parent if parent else stage.local.level, settings)


## A weightless pistol with a grip point at its origin. Returns it, its slide and its magazine.
func add_pistol(at: Vector3, profile := {}) -> Array:
	var authored := {grip_selection = ManipulationProfile.GRIP_SELECTION_AUTHORED}
	var pistol := place_box(RigidBody3D, at, Vector3(0.03, 0.11, 0.05), profile.merged(authored))
	configure(pistol, {gravity_scale = 0.0})
	place_node(GripPoint, pistol)
	var top := Vector3(0, 0.075, -0.05)
	var slide := place_box(AnimatableBody3D, top, Vector3(0.03, 0.035, 0.19), SLIDES, pistol)
	place_node(Dock, pistol, {position = Vector3.DOWN * 0.03, required_group = &""})
	var magazine := place_box(RigidBody3D, at + Vector3.DOWN * 0.03, Vector3(0.02, 0.1, 0.035), {})
	configure(magazine, {gravity_scale = 0.0})
	await settle()
	await settle()
	expect(magazine.manipulation.is_attached(), "the magazine to be seated")
	return [pistol, slide, magazine]


## Moves [param node] through the [param points] of the world, taking so many frames to each.
func lead(node: Node3D, points: Array, steps := 12) -> void:
	for point: Vector3 in points:
		var from := node.global_position
		for step in steps:
			node.global_position = from.lerp(point, (step + 1.0) / steps)
			await frames()


## Takes [param node] out of the tree on these machines. Returns a function that puts it back.
func take_out(node: Node, machines := stage.get_audience()) -> Callable:
	var nodes := machines.map(func(machine): return stage.copy(node, machine))
	var parents := nodes.map(func(copy): return copy.get_parent())
	for copy: Node in nodes:
		copy.get_parent().remove_child(copy)
	return func():
		for index in nodes.size():
			parents[index].add_child(nodes[index])


## A round trip of 150 ms, with 30 ms of jitter and 5% loss.
func roughen(wire: Wire) -> Wire:
	Stage.apply(wire, {lag = 0.075, jitter = 0.03, loss = 0.05})
	return wire


## Gives [param body] one more box.
func add_shape(body: Node3D, at: Vector3, size: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = size
	place_node(CollisionShape3D, body, {position = at, shape = box})


## Level ground of triangles, 1 cm above the level's floor.
func place_mesh_ground() -> Node3D:
	var plane := PlaneMesh.new()
	Stage.apply(plane, {size = Vector2(16, 16), subdivide_width = 15, subdivide_depth = 15})
	var ground := place_node(StaticBody3D, null, {position = Vector3.UP * 0.01})
	place_node(CollisionShape3D, ground, {shape = plane.create_trimesh_shape()})
	return ground


## The largest value that [param measure] gives at the end of any frame in so long.
func worst_of(duration: float, measure: Callable) -> float:
	var worst := -INF
	for frame in ceili(duration / get_process_delta_time()):
		await end_of_frame()
		worst = maxf(worst, measure.call())
		await frames()
	return worst


## The server's level, by way of JSON.
func save() -> Dictionary:
	return JSON.parse_string(JSON.stringify(InteractionSystem.save_state(stage.server.level)))


func restore(saved: Dictionary) -> void:
	expect_eq(InteractionSystem.load_state(stage.server.level, saved), OK, "the result of loading")


## Connects one more machine over a rough link, and lets it catch up.
func join_late() -> Machine:
	if not stage.local.is_online():
		stage.host()
	var late := await add_client(roughen(Wire.new()))
	await seconds(1.0)
	return late


## Checks a figure that the addon promises, and prints it under [code]--verbose[/code].
func expect_figure(what: String, actual: float, limit: float) -> void:
	if "--verbose" in OS.get_cmdline_user_args():
		print("      %s: %.4f (limit %s)" % [what, actual, limit])
	expect_less(actual, limit, what)
