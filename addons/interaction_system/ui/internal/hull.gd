extends RefCounted
# The colliders of an item and of its parts, as they are now. Not part of the public API.

# A mesh gives a result for each triangle.
const _MOST_HITS := 32

var item: Node3D
# Around the colliders, in the item's axes but at their size in the world.
var bounds: AABB
var bodies: Array[RID] = []

var _shapes: Array[Shape3D] = []
# Where each shape is, in the same axes as the bounds.
var _places: Array[Transform3D] = []


func _init(its_item: Node3D) -> void:
	item = its_item
	var parts := item.find_children("*", "CollisionObject3D", true, false)
	if item is CollisionObject3D:
		parts.append(item)
	var solids := parts.filter(func(part: Node) -> bool: return part is PhysicsBody3D)
	for part: CollisionObject3D in parts if solids.is_empty() else solids:
		bodies.append(part.get_rid())
		_add_shapes(part)
	for index in _shapes.size():
		var around := _enclose(_shapes[index], _places[index])
		bounds = bounds.merge(around) if index > 0 else around


# Whether the item, were it at `pose`, would touch that body.
func touches(body: RID, pose: Transform3D) -> bool:
	var space := item.get_world_3d().direct_space_state
	var query := PhysicsShapeQueryParameters3D.new()
	query.collision_mask = PhysicsServer3D.body_get_collision_layer(body)
	query.exclude = bodies
	for index in _shapes.size():
		if _shapes[index] is ConcavePolygonShape3D:
			continue
		query.shape = _shapes[index]
		query.transform = pose * _places[index]
		for hit in space.intersect_shape(query, _MOST_HITS):
			if hit.rid == body:
				return true
	return false


func _add_shapes(part: CollisionObject3D) -> void:
	var into_item := item.global_transform.orthonormalized().inverse() * part.global_transform
	for holder in part.get_shape_owners():
		if not part.is_shape_owner_disabled(holder):
			for index in part.shape_owner_get_shape_count(holder):
				_shapes.append(part.shape_owner_get_shape(holder, index))
				_places.append(into_item * part.shape_owner_get_transform(holder))


# Exact for a tilted shape too, which a box around its own box is not.
static func _enclose(shape: Shape3D, place: Transform3D) -> AABB:
	var points := PackedVector3Array()
	if shape is ConvexPolygonShape3D:
		points = place * (shape as ConvexPolygonShape3D).points
	elif shape is ConcavePolygonShape3D:
		points = place * (shape as ConcavePolygonShape3D).get_faces()
	else:
		var rows := place.basis.transposed()
		var half := Vector3(_reach(shape, rows.x), _reach(shape, rows.y), _reach(shape, rows.z))
		points = [place.origin - half, place.origin + half]
	var around := AABB(points[0] if points else place.origin, Vector3.ZERO)
	for point in points:
		around = around.expand(point)
	return around


# How far a shape that is symmetric about its origin reaches in a direction.
static func _reach(shape: Shape3D, along: Vector3) -> float:
	if shape is BoxShape3D:
		return along.abs().dot((shape as BoxShape3D).size) / 2.0
	if shape is SphereShape3D:
		return along.length() * (shape as SphereShape3D).radius
	if shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		var straight := capsule.height / 2.0 - capsule.radius
		return absf(along.y) * straight + along.length() * capsule.radius
	if shape is CylinderShape3D:
		var drum := shape as CylinderShape3D
		return absf(along.y) * drum.height / 2.0 + Vector2(along.x, along.z).length() * drum.radius
	return 0.0
