extends RefCounted
# A box around a node's colliders, which moves with that node. Not part of the public API.

var _root: Node3D
var _box := AABB()
var _is_empty := true


# With `is_shallow`, only the node's own shapes count.
func _init(root: Node3D, is_shallow := false) -> void:
	_root = root
	var nodes: Array[Node] = [root]
	if not is_shallow:
		nodes.append_array(root.find_children("*", "Node3D", true, false))
	for node in nodes:
		if node is CollisionObject3D:
			_add_shapes(node as CollisionObject3D)
		elif node.is_class("CSGShape3D") and node.get(&"use_collision"):
			_add(node as Node3D, (node as VisualInstance3D).get_aabb())


# Points and directions are in world space.
func find_nearest(point: Vector3) -> Vector3:
	return _root.to_global(_root.to_local(point).clamp(_box.position, _box.end))


# The least and the most that its points are along a direction, from the point `from`.
func measure(direction: Vector3, from: Vector3) -> Vector2:
	var span := Vector2(INF, -INF)
	for corner in 8:
		var along := (_root.to_global(_box.get_endpoint(corner)) - from).dot(direction)
		span = Vector2(minf(span.x, along), maxf(span.y, along))
	return span


func _add_shapes(object: CollisionObject3D) -> void:
	for owner_id in object.get_shape_owners():
		if object.is_shape_owner_disabled(owner_id):
			continue
		var place := object.shape_owner_get_transform(owner_id)
		for index in object.shape_owner_get_shape_count(owner_id):
			var mesh := object.shape_owner_get_shape(owner_id, index).get_debug_mesh()
			_add(object, place * mesh.get_aabb())


func _add(node: Node3D, box: AABB) -> void:
	box = _root.global_transform.affine_inverse() * node.global_transform * box
	_box = box if _is_empty else _box.merge(box)
	_is_empty = false
