extends RefCounted
# Finds the parts of a target. Not part of the public API.


static func find_manipulation(target: Node) -> ManipulationNode:
	for child in target.get_children():
		if child is ManipulationNode:
			return child
	return null


static func find_interactable(target: Node) -> InteractableNode:
	for child in target.get_children():
		if child is InteractableNode:
			return child
	return null


static func has_grab_component(target: Node) -> bool:
	for child in target.get_children():
		if child is ManipulationNode or child is GrabTargetNode:
			return true
	return false


# The point that stands for the target, where it is drawn in this frame.
static func locate(target: Node3D) -> Vector3:
	for child in target.get_children():
		if child is InteractableNode:
			return (child as Node3D).get_global_transform_interpolated().origin
	return target.get_global_transform_interpolated().origin


static func find_meshes(target: Node) -> Array[GeometryInstance3D]:
	var meshes: Array[GeometryInstance3D] = []
	if _is_solid(target):
		meshes.append(target)
	for child in target.get_children():
		if child is not Viewport and not child.get_children().any(_is_component):
			meshes.append_array(find_meshes(child))
	return meshes


# Text, sprites and particles are quads, which an overlay would show. Only a root CSG shape draws.
static func _is_solid(node: Node) -> bool:
	if node is CSGShape3D:
		return (node as CSGShape3D).is_root_shape()
	return node is MeshInstance3D or node is MultiMeshInstance3D


static func _is_component(node: Node) -> bool:
	return node is InteractableNode or node is ManipulationNode or node is GrabTargetNode
