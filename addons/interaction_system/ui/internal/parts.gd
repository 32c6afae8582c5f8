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
		if child is ManipulationNode or child is GrabTargetNode or child is InteractionClimbable:
			return true
	return false


static func is_climbable(target: Node) -> bool:
	for child in target.get_children():
		if child is InteractionClimbable:
			return true
	return false


static func is_held_by_force(item: ManipulationNode) -> bool:
	return item.profile != null and item.profile.movement != ManipulationProfile.MOVEMENT_DIRECT


static func is_held_by_others(item: ManipulationNode, hand: InteractorNode) -> bool:
	for holder in item.get_hands():
		if holder != hand and holder.find_pawn() != hand.find_pawn():
			return true
	return false


# False for a handle, a ragdoll and a jointed body.
static func is_portable(item: ManipulationNode) -> bool:
	var body := item.get_parent()
	if item.profile and item.profile.constraint != ManipulationProfile.CONSTRAINT_NONE:
		return false
	if body is PhysicalBone3D or body is PhysicalBoneSimulator3D:
		return false
	# A body knows its joints only in that each listens for it leaving the tree.
	for connection: Dictionary in body.tree_exiting.get_connections():
		if (connection.callable as Callable).get_object() is Joint3D:
			return false
	return true


# A ragdoll's bone that is nearest to the point. Null for any other target.
static func find_bone(target: Node3D, point: Vector3) -> PhysicalBone3D:
	var nearest: PhysicalBone3D
	var least := INF
	for bone: PhysicalBone3D in _list_bones(target):
		var distance := bone.global_position.distance_to(point)
		if distance < least:
			least = distance
			nearest = bone
	return nearest


# The point that stands for the target, where it is drawn in this frame.
static func locate(target: Node3D) -> Vector3:
	# A ragdoll's own node stays where it went limp.
	for bone: PhysicalBone3D in _list_bones(target):
		return bone.get_global_transform_interpolated().origin
	for child in target.get_children():
		if child is InteractableNode:
			return (child as Node3D).get_global_transform_interpolated().origin
	return target.get_global_transform_interpolated().origin


static func find_meshes(target: Node) -> Array[GeometryInstance3D]:
	var meshes := _find_meshes_under(target)
	var skeleton := target.get_parent() as Skeleton3D
	if target is not PhysicalBoneSimulator3D or not skeleton:
		return meshes
	meshes.append_array(_find_meshes_under(skeleton))
	# A skinned mesh may also be beside its skeleton.
	for sibling in skeleton.get_parent().get_children():
		var mesh := sibling as MeshInstance3D
		if mesh and mesh.get_node_or_null(mesh.skeleton) == skeleton:
			meshes.append(mesh)
	return meshes


static func _list_bones(target: Node3D) -> Array[Node]:
	if target is not PhysicalBoneSimulator3D:
		return []
	return target.find_children("*", "PhysicalBone3D", true, false)


static func _find_meshes_under(target: Node) -> Array[GeometryInstance3D]:
	var meshes: Array[GeometryInstance3D] = []
	if _is_solid(target):
		meshes.append(target)
	for child in target.get_children():
		if child is not Viewport and not child.get_children().any(_is_component):
			meshes.append_array(_find_meshes_under(child))
	return meshes


# Text, sprites and particles are quads, which an overlay would show. Only a root CSG shape draws.
static func _is_solid(node: Node) -> bool:
	# By name, since an export template may be built without CSG.
	if node.is_class("CSGShape3D"):
		return node.call(&"is_root_shape")
	return node is MeshInstance3D or node is MultiMeshInstance3D


static func _is_component(node: Node) -> bool:
	return (
		node is InteractableNode
		or node is ManipulationNode
		or node is GrabTargetNode
		or node is InteractionClimbable
	)
