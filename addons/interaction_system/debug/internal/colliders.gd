extends RefCounted
# What the drawing needs to know about colliders. Not part of the public API.

const WorldScale := preload("../../input/internal/world_scale.gd")

const _MOST_SKIPPED := 128


# The first collider on the hand's ray that it does not look through, as intersect_ray() gives it.
static func cast(hand: InteractorNode, held: Array[Node3D]) -> Dictionary:
	var from := hand.global_position
	var to := from - hand.global_basis.z.normalized() * hand.trace_distance * WorldScale.of(hand)
	if not to.is_finite() or from.is_equal_approx(to):
		return {}
	var query := PhysicsRayQueryParameters3D.create(from, to, hand.collision_mask)
	query.collide_with_areas = true
	var skipped: Array[RID] = []
	while skipped.size() < _MOST_SKIPPED:
		var hit := hand.get_world_3d().direct_space_state.intersect_ray(query)
		if hit.is_empty() or _blocks(hit.collider as Node, hand.find_pawn(), held):
			return hit
		skipped.append(hit.rid)
		query.exclude = skipped
	return {}


# Calls `visit` with each enabled Shape3D of a collider, and where that is.
static func visit_shapes(collider: CollisionObject3D, visit: Callable) -> void:
	var place := collider.get_global_transform_interpolated()
	for id in collider.get_shape_owners():
		if not collider.is_shape_owner_disabled(id):
			for index in collider.shape_owner_get_shape_count(id):
				var shape := collider.shape_owner_get_shape(id, index)
				visit.call(shape, place * collider.shape_owner_get_transform(id))


# The bodies, areas and CSG shapes of a target, without those of the targets under it.
static func find_parts(node: Node) -> Array[Node3D]:
	var parts: Array[Node3D] = []
	if node is CollisionObject3D or (node.is_class("CSGShape3D") and node.call(&"is_root_shape")):
		parts.append(node)
	for child in node.get_children():
		if not _is_target(child):
			parts.append_array(find_parts(child))
	return parts


static func _blocks(collider: Node, pawn: Node, held: Array[Node3D]) -> bool:
	var node := collider
	while node and node != pawn and not _is_target(node):
		node = node.get_parent()
	if not node:
		return collider is not Area3D
	return node != pawn and node not in held


static func _is_target(node: Node) -> bool:
	for child in node.get_children():
		if (
			child is ManipulationNode
			or child is InteractableNode
			or child is GrabTargetNode
			or child is InteractionClimbable
		):
			return true
	return false
