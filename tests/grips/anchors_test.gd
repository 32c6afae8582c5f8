extends GripPointCase
## Where a grip point is: its own transform, a bone, or a named node of a model.

const BONE := Transform3D(Basis(Vector3.UP, 0.5), Vector3(-0.1, 0.02, 0))
const OFFSET := Transform3D(Basis(Vector3.RIGHT, 0.3), Vector3(0, 0.03, 0.01))
const SOCKET := {source = GripPoint.SOURCE_SOCKET, socket_name = &"Grip"}

var skeleton: Skeleton3D


func before_each():
	await super()
	place_bar()
	skeleton = stage.place(_make_skeleton, bar)


func test_a_component_anchor_is_the_points_own_transform():
	var point = place_point(-0.1, {rotation = Vector3.ONE}, skeleton)
	expect_near(point.resolve_anchor(), point.global_transform)
	await expect_taken_by(point)


func test_a_bone_of_the_parent_is_a_socket():
	var point = place_point(0.3, SOCKET.merged({socket_offset = OFFSET}), skeleton)
	expect_near(point.resolve_anchor(), skeleton.global_transform * BONE * OFFSET)
	await expect_taken_by(point)


func test_a_socket_moves_with_its_bones_parent():
	var point = place_point(0.3, SOCKET, skeleton)
	for copy in copies(skeleton):
		copy.set_bone_pose_position(0, Vector3(0.3, 0, 0))
	await expect_refused(left)
	await expect_taken_by(point, right)


func test_the_skeleton_can_be_named():
	var point = place_point(0.3, SOCKET)
	for machine in stage.machines:
		stage.copy(point, machine).socket_node = stage.copy(skeleton, machine)
	expect_near(point.resolve_anchor(), skeleton.global_transform * BONE)
	await expect_taken_by(point)


func test_a_node_deep_in_a_model_is_a_socket():
	var model = stage.place(_make_model, bar)
	var point = place_point(0.3, SOCKET, model)
	expect_near(point.resolve_anchor(), model.global_transform * BONE)
	await expect_taken_by(point)


func test_a_missing_socket_never_falls_back_unasked():
	place_point(0.3)
	var point = place_point(-0.1, SOCKET.merged({socket_name = &"Typo"}, true), skeleton)
	tolerate_error("Typo", copies(point).size())
	expect_eq(point.resolve_anchor(), null)
	await expect_refused()


func test_a_missing_socket_can_fall_back_to_the_point():
	var settings = SOCKET.merged({socket_name = &"Typo", fallback_to_component = true}, true)
	var point = place_point(-0.1, settings, skeleton)
	expect_near(point.resolve_anchor(), point.global_transform)
	await expect_taken_by(point)


func test_a_renamed_bone_ends_the_grip():
	await expect_taken_by(place_point(0.3, SOCKET, skeleton))
	await _expect_cancelled_by(server(skeleton).set_bone_name.bind(1, "Other"))


func test_a_freed_socket_node_ends_the_grip():
	var point = place_point(0.3, SOCKET)
	for machine in stage.machines:
		stage.copy(point, machine).socket_node = stage.copy(skeleton, machine)
	await expect_taken_by(point)
	await _expect_cancelled_by(server(skeleton).free)
	expect_eq(server(point).resolve_anchor(), null)


func test_a_freed_point_ends_only_its_own_grip():
	var main = place_point(-0.2)
	place_point(0.2)
	await expect_taken_by(main)
	await grab(bar, right)
	await _expect_cancelled_by(server(main).free)
	expect_hands(bar, [right])
	expect_posed(bar, Transform3D(Basis(), MIDDLE))


func test_a_point_added_later_can_be_used():
	place_point(0.3)
	await expect_refused()
	await expect_taken_by(place_point(-0.1))


func test_a_late_joiner_sees_the_socket_in_the_palm():
	var point = place_point(0.3, SOCKET, skeleton)
	await expect_taken_by(point)
	await join_late()
	expect_in_palm(point)


func test_a_point_outside_the_tree_has_no_anchor():
	place_point(0.3)
	var loose = GripPoint.new()
	expect_eq(loose.resolve_anchor(), null)
	loose.free()


func _expect_cancelled_by(change):
	var endings = watch(server(bar).manipulation.grip_ended)
	change.call()
	await settle()
	expect_dropped(endings, InteractionSystem.RELEASE_CANCELLED)
	expect_empty(left)


func _make_skeleton():
	var made = Skeleton3D.new()
	made.add_bone("Root")
	made.add_bone("Grip")
	made.set_bone_parent(1, 0)
	made.set_bone_pose(1, BONE)
	return made


func _make_model():
	var model = Node3D.new()
	var mesh = Node3D.new()
	var socket = Marker3D.new()
	socket.name = "Grip"
	socket.transform = BONE
	mesh.add_child(socket)
	model.add_child(mesh, true)
	return model
