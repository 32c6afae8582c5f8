extends RefCounted
## Meshes a distance field: one vertex in each cell that the surface crosses, then relaxed.

const _RELAXATIONS := 3

var vertices := PackedVector3Array()
var normals := PackedVector3Array()
## Clockwise from outside, as Godot draws them.
var indices := PackedInt32Array()
## For each vertex, those that share an edge of the net with it.
var neighbours: Array[Array] = []

var _field: Callable
var _origin: Vector3
var _cell: float
var _vertex_of: Dictionary[Vector3i, int] = {}
var _quads: Array[Array] = []


func _init(field: Callable, bounds: AABB, cell: float) -> void:
	_field = field
	_origin = bounds.position
	_cell = cell
	var inside := _find_inside(Vector3i(bounds.size / cell))
	for corner in inside:
		for axis in 3:
			for side: int in [-1, 1]:
				if not inside.has(corner + _unit(axis) * side):
					_add_quad(corner, axis, side)
	_project()
	for relaxation in _RELAXATIONS:
		_relax()
		_project()
	for vertex in vertices:
		normals.append(_slope(vertex, cell * 0.5).normalized())
	for quad in _quads:
		_split(quad)


func _find_inside(size: Vector3i) -> Dictionary[Vector3i, bool]:
	var inside: Dictionary[Vector3i, bool] = {}
	for x in size.x + 1:
		for y in size.y + 1:
			var z := 0
			while z <= size.z:
				var gap: float = _field.call(_origin + Vector3(x, y, z) * _cell)
				if gap < 0.0:
					inside[Vector3i(x, y, z)] = true
				z += maxi(1, int(gap * 0.8 / _cell))
	return inside


# Round the edge that leaves the solid from `corner`.
func _add_quad(corner: Vector3i, axis: int, side: int) -> void:
	var low := corner + _unit(axis) * mini(side, 0)
	var u := _unit((axis + 1) % 3)
	var v := _unit((axis + 2) % 3)
	var quad := [low, low - v, low - u - v, low - u].map(_find_vertex)
	if side < 0:
		quad.reverse()
	for index in 4:
		neighbours[quad[index]].append(quad[index - 1])
	_quads.append(quad)


func _find_vertex(cell: Vector3i) -> int:
	if not _vertex_of.has(cell):
		_vertex_of[cell] = vertices.size()
		vertices.append(_origin + (Vector3(cell) + Vector3.ONE * 0.5) * _cell)
		neighbours.append([])
	return _vertex_of[cell]


func _relax() -> void:
	var before := vertices.duplicate()
	for index in vertices.size():
		for other: int in neighbours[index]:
			vertices[index] += before[other]
		vertices[index] /= neighbours[index].size() + 1.0


func _project() -> void:
	for index in vertices.size():
		var slope := _slope(vertices[index], _cell * 0.1)
		var gap: float = _field.call(vertices[index])
		vertices[index] -= slope * gap / maxf(slope.length_squared(), 0.5)


func _slope(point: Vector3, step: float) -> Vector3:
	var slope := Vector3.ZERO
	for axis in 3:
		var aside := Vector3(_unit(axis)) * step
		slope[axis] = (_field.call(point + aside) - _field.call(point - aside)) / (2.0 * step)
	return slope


# Along the shorter diagonal.
func _split(quad: Array) -> void:
	var first := vertices[quad[0]].distance_to(vertices[quad[2]])
	var start := 0 if first <= vertices[quad[1]].distance_to(vertices[quad[3]]) else 1
	for corner: int in [0, 1, 2, 0, 2, 3]:
		indices.append(quad[(start + corner) % 4])


static func _unit(axis: int) -> Vector3i:
	return Vector3i(Basis.IDENTITY[axis])
