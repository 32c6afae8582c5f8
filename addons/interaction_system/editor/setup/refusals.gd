@tool
extends RefCounted
# Why a node cannot be made grabbable or usable, in words that follow its name. Empty if it can.

const Anatomy := preload("anatomy.gd")
const Fitting := preload("fitting.gd")
const Paths := preload("paths.gd")


static func of_grabbable(node: Node) -> String:
	if Anatomy.is_grabbable(node) and Anatomy.list_inner_bodies(node).is_empty():
		return "is already grabbable."
	var reason := _of_any(node)
	if not reason.is_empty():
		return reason
	if node is not RigidBody3D:
		for body: RigidBody3D in Anatomy.list(node, "RigidBody3D"):
			if not body.freeze and not Anatomy.has_child(body, "ManipulationNode"):
				var advice := "Make that grabbable." if Anatomy.is_own(body) else _lead_to(body)
				return 'has the RigidBody3D "%s" under it. %s' % [body.name, advice]
	return _of_moving(node) if Anatomy.needs_body(node) else ""


static func of_usable(node: Node) -> String:
	return "is already usable." if Anatomy.has_child(node, "InteractableNode") else _of_any(node)


# Whether a RigidBody3D can be put around a mesh or a model whose only bodies are static ones.
static func can_wrap(node: Node3D) -> bool:
	if node is CollisionObject3D or not Fitting.can_fit(node):
		return false
	var bodies := Anatomy.list(node, "PhysicsBody3D")
	var are_static := not bodies.is_empty() and bodies == Anatomy.list_static_parts(node)
	return are_static and _of_moving(node).is_empty()


# Whether a static body can become a RigidBody3D with nothing lost. Its script may not fit one.
static func can_convert(node: Node3D) -> bool:
	if node is not StaticBody3D or node.get_script() != null or node.scene_file_path:
		return false
	if node == EditorInterface.get_edited_scene_root():
		return false
	return not _is_inherited(node) and not Paths.is_referred_to(node)


# The children of an instance are not this scene's to move, and neither is the node's own mesh.
static func can_move_origin(node: Node3D) -> bool:
	return node is not GeometryInstance3D and node.get_children().all(Anatomy.is_own)


static func _of_any(node: Node) -> String:
	if node is not Node3D:
		return "is not a 3D node. Select a mesh or a body."
	if not Anatomy.is_own(node):
		if node.owner == null or node.owner.scene_file_path.is_empty():
			return "is not part of the scene that is being edited."
		return "belongs to an instanced scene. " + _lead_to(node)
	if node is CSGShape3D and not (node as CSGShape3D).is_root_shape():
		return "is part of a larger CSG shape. Select the outermost one."
	if is_zero_approx((node as Node3D).global_basis.determinant() * 1e9):
		return "is scaled to nothing. Give it a size first."
	if not Anatomy.has_collider(node) and not Fitting.can_fit(node):
		return "has no collider, and no mesh to fit one to. Give it either first."
	return ""


# How to get at a node of an instanced scene. An imported model cannot be edited.
static func _lead_to(node: Node) -> String:
	var file := node.owner.scene_file_path if node.owner else ""
	if not FileAccess.file_exists(file + ".import"):
		return "Open %s and do it there." % file
	return (
		"\nRight-click %s in the FileSystem dock, and choose New Inherited Scene.\n" % file
		+ 'Do it to "%s" there, and use that scene in place of the model.' % node.name
	)


# What keeps a node from being moved into a new body.
static func _of_moving(node: Node) -> String:
	if node == EditorInterface.get_edited_scene_root():
		return (
			"is the scene's root, so no body can be put around it.\n"
			+ "Give the scene a RigidBody3D as its root, and make that grabbable."
		)
	if _is_inherited(node):
		return "comes from an inherited scene, so no body can be put around it. Do it in that scene."
	var holder := Paths.find_crossing(node)
	if holder != null:
		return (
			'cannot be moved into a body without breaking a path in "%s".\n' % holder.name
			+ "Use Reparent to New Node with a RigidBody3D, and make that grabbable."
		)
	return ""


# Only packing tells: a scene stores neither a type nor an instance for a node that it inherits.
static func _is_inherited(node: Node) -> bool:
	var scene := PackedScene.new()
	scene.pack(node.owner)
	var state := scene.get_state()
	var path := "./%s" % node.owner.get_path_to(node)
	for index in state.get_node_count():
		if str(state.get_node_path(index)) == path:
			return state.get_node_type(index).is_empty() and state.get_node_instance(index) == null
	return true
