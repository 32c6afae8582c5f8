@tool
extends RefCounted
# Questions about what a node of the edited scene is made of.


# The node and all that are under it, of one class.
static func list(node: Node, type: String) -> Array[Node]:
	var found := node.find_children("*", type, true, false)
	if node.is_class(type):
		found.push_front(node)
	return found


static func has_child(node: Node, type: String) -> bool:
	return not node.find_children("*", type, false, false).is_empty()


static func is_grabbable(node: Node) -> bool:
	return (
		has_child(node, "ManipulationNode")
		or has_child(node, "GrabTargetNode")
		or has_child(node, "InteractionClimbable")
	)


# The static bodies that a rigid one would collide with for ever, as in a model with "-col" in it.
static func list_inner_bodies(node: Node) -> Array[Node]:
	if node is not RigidBody3D:
		return []
	var collides := func(body: StaticBody3D) -> bool:
		return body.collision_layer & (node as RigidBody3D).collision_mask != 0
	return list_static_parts(node).filter(collides)


# The static bodies under a node, other than those of other targets.
static func list_static_parts(node: Node) -> Array[Node]:
	var is_part := func(body: Node) -> bool:
		var part := body
		while part != node and not is_grabbable(part) and not has_child(part, "InteractableNode"):
			part = part.get_parent()
		return part == node
	return node.find_children("*", "StaticBody3D", true, false).filter(is_part)


# Whether it belongs to the edited scene itself, and not to a scene that is instanced in it.
static func is_own(node: Node) -> bool:
	var root := EditorInterface.get_edited_scene_root()
	return root != null and (node == root or node.owner == root)


static func list_visuals(node: Node) -> Array[Node]:
	var is_drawn := func(visual: Node) -> bool:
		if visual is CSGShape3D:
			return (visual as CSGShape3D).is_root_shape()
		return visual is MeshInstance3D and (visual as MeshInstance3D).mesh != null
	return list(node, "GeometryInstance3D").filter(is_drawn)


static func has_collider(node: Node) -> bool:
	return _has_shape(node) or list(node, "CSGShape3D").any(_is_solid)


static func has_own_shape(body: CollisionObject3D) -> bool:
	for shape_owner in body.get_shape_owners():
		if body.shape_owner_get_shape_count(shape_owner) > 0:
			return true
	return false


# Whether it is only something to look at, which a RigidBody3D can be put around.
static func needs_body(node: Node) -> bool:
	var solids := list(node, "CSGShape3D").filter(_is_solid)
	solids.erase(node)
	return node is not CollisionObject3D and not _has_shape(node) and solids.is_empty()


# A click in the viewport selects a body's mesh or shape, but it is the body that is meant.
static func find_target(node: Node) -> Node:
	if node is CollisionObject3D or node is not Node3D:
		return node
	var body := node
	while body is not CollisionObject3D:
		if body == EditorInterface.get_edited_scene_root() or body.get_parent() == null:
			return node
		body = body.get_parent()
	# One of many meshes in a static body is a thing of its own: a button on a wall.
	var is_whole := list_visuals(node).size() in [0, list_visuals(body).size()]
	return body if is_whole or body is not StaticBody3D else node


static func _has_shape(node: Node) -> bool:
	return list(node, "CollisionObject3D").any(has_own_shape)


static func _is_solid(shape: CSGShape3D) -> bool:
	return shape.use_collision and shape.is_root_shape()
