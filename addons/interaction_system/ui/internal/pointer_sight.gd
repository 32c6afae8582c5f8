extends RefCounted
# What stands between a pointer and a panel. Ask it in a physics tick. Not part of the public API.

const Surface := preload("panel_surface.gd")

# How far a collider may stand in front of a panel without covering it: any, and the panel's own.
const _FLUSH := 0.005
const _FRAME_DEPTH := 0.05
const _MOST_SKIPPED := 16
# A pointer this near to the eyes is a desktop player's crosshair.
const _AT_EYES := 0.05

# The world scale.
var scale := 1.0

var _hand: InteractorNode
var _camera: Node3D


func _init(hand: InteractorNode) -> void:
	_hand = hand


func is_at_eyes(point: Vector3) -> bool:
	var eyes := _find_eyes()
	return eyes != null and eyes.global_position.distance_to(point) < _AT_EYES * scale


# A hand that has been pushed through a wall reaches nothing behind it.
func reaches(from: Vector3, point: Vector3, surface: Surface) -> bool:
	var eyes := _find_eyes()
	if eyes and not _hand.follow_camera and not _is_clear(eyes.global_position, from, surface):
		if not _hand.is_hand_in_sight() or not _is_clear(_hand.global_position, from, surface):
			return false
	return _is_clear(from, point, surface)


func _is_clear(from: Vector3, to: Vector3, surface: Surface) -> bool:
	if from.is_equal_approx(to):
		return true
	var space := _hand.get_world_3d().direct_space_state
	var query := PhysicsRayQueryParameters3D.create(from, to, _hand.collision_mask)
	for attempt in _MOST_SKIPPED:
		var hit := space.intersect_ray(query)
		if hit.is_empty():
			return true
		var collider := hit.collider as Node
		var point: Vector3 = hit.position
		if not _is_mount(collider, point, surface) and not _is_players(collider):
			return false
		var skipped := query.exclude
		skipped.append(hit.rid)
		query.exclude = skipped
	return false


func _is_mount(collider: Node, point: Vector3, surface: Surface) -> bool:
	var panel := surface.get_parent()
	var is_own := collider and (collider.is_ancestor_of(panel) or panel.is_ancestor_of(collider))
	var depth := (_FRAME_DEPTH if is_own else _FLUSH) * maxf(scale, 1.0)
	return (
		absf(surface.get_plane().distance_to(point)) <= depth
		and surface.covers(point, _FRAME_DEPTH)
	)


# As for the hand itself, the pawn and what it holds never block.
func _is_players(collider: Node) -> bool:
	var pawn := _hand.find_pawn()
	if not collider or not pawn:
		return false
	if _is_within(collider, pawn):
		return true
	for hand: InteractorNode in pawn.find_children("*", "InteractorNode", true, false):
		if _is_within(collider, hand.get_held_target()):
			return true
	return false


func _is_within(node: Node, branch: Node) -> bool:
	return branch != null and (branch == node or branch.is_ancestor_of(node))


func _find_eyes() -> Node3D:
	if _hand.eyes and _hand.eyes.is_inside_tree():
		return _hand.eyes
	var pawn := _hand.find_pawn()
	if not is_instance_valid(_camera) or not _is_within(_camera, pawn):
		_camera = pawn as Camera3D
	if pawn and not _camera:
		for camera: Camera3D in pawn.find_children("*", "Camera3D", true, false):
			if camera.get_viewport() == pawn.get_viewport():
				_camera = camera
				break
	return _camera
