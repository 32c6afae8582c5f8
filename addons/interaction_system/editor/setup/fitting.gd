@tool
extends RefCounted
# Fits one convex collider to the meshes at and under a node.

const Anatomy := preload("anatomy.gd")

const _THINNEST := 0.02
const _SNAP := 0.0001
# A hull keeps the outermost vertex in each of this many directions.
const _HULL_DIRECTIONS := 128


static func can_fit(node: Node3D) -> bool:
	return not _list_vertices(node, node.global_transform).is_empty()


# The middle of the meshes in the node's own space, or with none, its origin.
static func find_centre(node: Node3D) -> Vector3:
	return _enclose(_list_vertices(node, node.global_transform)).get_center().snappedf(_SNAP)


# The box around the meshes in the axes of `frame`, or with none, around the collision shapes.
static func find_bounds(node: Node3D, frame: Transform3D) -> AABB:
	var vertices := _list_vertices(node, frame)
	if vertices.is_empty():
		for collider: CollisionShape3D in Anatomy.list(node, "CollisionShape3D"):
			if collider.shape != null:
				var place := frame.affine_inverse() * collider.global_transform
				var box := place * collider.shape.get_debug_mesh().get_aabb()
				vertices.append_array([box.position, box.end])
	return _enclose(vertices)


static func make_hull(vertices: PackedVector3Array) -> ConvexPolygonShape3D:
	var hull := ConvexPolygonShape3D.new()
	if not vertices.is_empty():
		hull.points = _pick_outermost(vertices, _enclose(vertices))
	return hull


# For a body whose global transform is `frame`.
static func make_collider(node: Node3D, frame: Transform3D) -> CollisionShape3D:
	var collider := CollisionShape3D.new()
	var vertices := _list_vertices(node, frame)
	var bounds := _enclose(vertices)
	collider.position = bounds.get_center().snappedf(_SNAP)
	var visuals := Anatomy.list_visuals(node)
	if visuals.size() == 1 and visuals[0] is MeshInstance3D:
		var visual: MeshInstance3D = visuals[0]
		var place := frame.affine_inverse() * visual.global_transform
		if _is_uniform(place.basis) and _is_uniform(frame.basis):
			collider.shape = _make_round(visual.mesh, absf(place.basis.get_scale().x))
		if collider.shape != null:
			collider.quaternion = place.basis.get_rotation_quaternion()
			collider.position = place.origin.snappedf(_SNAP)
			return collider
	var corners := _pick_outermost(
		Transform3D(Basis.IDENTITY, -collider.position) * vertices, bounds
	)
	if _is_boxy(corners, bounds.size):
		var box := BoxShape3D.new()
		box.size = bounds.size.snappedf(_SNAP).maxf(_THINNEST)
		collider.shape = box
	else:
		var hull := ConvexPolygonShape3D.new()
		hull.points = corners
		collider.shape = hull
	return collider


# Null unless the mesh is a ball, a capsule or a cylinder, which should roll.
static func _make_round(mesh: Mesh, scale: float) -> Shape3D:
	if mesh is SphereMesh:
		var ball := mesh as SphereMesh
		if not ball.is_hemisphere and is_equal_approx(ball.height, 2.0 * ball.radius):
			var sphere := SphereShape3D.new()
			sphere.radius = ball.radius * scale
			return sphere
	elif mesh is CapsuleMesh:
		var capsule := CapsuleShape3D.new()
		capsule.radius = (mesh as CapsuleMesh).radius * scale
		capsule.height = (mesh as CapsuleMesh).height * scale
		return capsule
	elif mesh is CylinderMesh:
		var drum := mesh as CylinderMesh
		if is_equal_approx(drum.top_radius, drum.bottom_radius):
			var cylinder := CylinderShape3D.new()
			cylinder.radius = drum.top_radius * scale
			cylinder.height = drum.height * scale
			return cylinder
	return null


static func _is_uniform(basis: Basis) -> bool:
	var scale := basis.get_scale()
	return scale.is_equal_approx(Vector3.ONE * scale.x)


# Whether they fill the eight corners of their box, or are too flat to have a hull.
static func _is_boxy(corners: PackedVector3Array, size: Vector3) -> bool:
	var filled: Dictionary[Vector3, bool] = {}
	for corner in corners:
		if corner.abs().distance_to(size / 2.0) < 10.0 * _SNAP:
			filled[corner.sign()] = true
	return filled.size() == 8 or size[size.min_axis_index()] < 10.0 * _SNAP


static func _pick_outermost(vertices: PackedVector3Array, bounds: AABB) -> PackedVector3Array:
	var picked := PackedVector3Array()
	for index in _HULL_DIRECTIONS:
		# Evenly over a sphere, by the golden angle, and then stretched as the mesh is.
		var height := 1.0 - (2.0 * index + 1.0) / _HULL_DIRECTIONS
		var around := (
			Vector2.from_angle(index * PI * (3.0 - sqrt(5.0))) * sqrt(1.0 - height * height)
		)
		var direction := Vector3(around.x, height, around.y) / bounds.size.maxf(_SNAP)
		var outermost := vertices[0]
		for vertex in vertices:
			if direction.dot(vertex - outermost) > 0.0:
				outermost = vertex
		if outermost not in picked:
			picked.append(outermost)
	return picked


static func _enclose(vertices: PackedVector3Array) -> AABB:
	var bounds := AABB() if vertices.is_empty() else AABB(vertices[0], Vector3.ZERO)
	for vertex in vertices:
		bounds = bounds.expand(vertex)
	return bounds


static func _list_vertices(node: Node3D, frame: Transform3D) -> PackedVector3Array:
	var vertices := PackedVector3Array()
	for visual: Node3D in Anatomy.list_visuals(node):
		var mesh: Mesh = visual.get(&"mesh")
		if visual is CSGShape3D:
			mesh = (visual as CSGShape3D).bake_static_mesh()
		if mesh == null:
			continue
		var place := frame.affine_inverse() * visual.global_transform
		for surface in mesh.get_surface_count():
			var own: Variant = mesh.surface_get_arrays(surface)[Mesh.ARRAY_VERTEX]
			if own is PackedVector3Array:
				vertices.append_array(place * (own as PackedVector3Array))
	return vertices
