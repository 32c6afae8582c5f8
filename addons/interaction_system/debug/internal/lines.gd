extends RefCounted
# Collects coloured lines in world space for one mesh. Not part of the public API.

const _SEGMENTS := 48

var color := Color.WHITE

var _points := PackedVector3Array()
var _colors := PackedColorArray()
var _unit_circle := PackedVector3Array()


func _init() -> void:
	for index in _SEGMENTS:
		for step: int in [index, index + 1]:
			_unit_circle.append(Vector3.RIGHT.rotated(Vector3.BACK, TAU * step / _SEGMENTS))


# Replaces what the mesh has, and starts afresh.
func flush_into(mesh: ArrayMesh) -> void:
	mesh.clear_surfaces()
	if not _points.is_empty():
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = _points
		arrays[Mesh.ARRAY_COLOR] = _colors
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
	_points = PackedVector3Array()
	_colors = PackedColorArray()


func add(pairs: PackedVector3Array) -> void:
	var colors := PackedColorArray()
	colors.resize(pairs.size())
	colors.fill(color)
	_points.append_array(pairs)
	_colors.append_array(colors)


# About the Z axis, `ahead` along -Z.
func circle(place: Transform3D, radius: float, ahead := 0.0) -> void:
	var centre := place.translated_local(Vector3.FORWARD * ahead)
	add(centre.scaled_local(Vector3.ONE * radius) * _unit_circle)


func sphere(place: Transform3D, radius: float) -> void:
	circle(place, radius)
	circle(place.rotated_local(Vector3.RIGHT, PI / 2.0), radius)
	circle(place.rotated_local(Vector3.UP, PI / 2.0), radius)


# The path of a sphere along -Z.
func sweep(place: Transform3D, radius: float, length: float) -> void:
	circle(place, radius)
	sphere(place.translated_local(Vector3.FORWARD * length), radius)
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.UP, Vector3.DOWN]:
		add([place * (side * radius), place * (side * radius + Vector3.FORWARD * length)])


# The part of a sphere that is within `width` about -Z, which may be all of it.
func cone(place: Transform3D, width: float, length: float) -> void:
	var half := minf(width, TAU) / 2.0
	circle(place, length * sin(half), length * cos(half))
	var steps := maxi(ceili(_SEGMENTS * half / TAU), 1)
	for quarter in 4:
		var turned := place.rotated_local(Vector3.BACK, quarter * PI / 2.0)
		var pairs: PackedVector3Array = [Vector3.ZERO]
		for step in range(steps, -1, -1):
			var point := Vector3.FORWARD.rotated(Vector3.UP, half * step / steps) * length
			pairs.append_array([point, point] if step > 0 else [point])
		add(turned * pairs)


func box(place: Transform3D, bounds: AABB) -> void:
	var pairs := PackedVector3Array()
	for corner in 8:
		for axis: int in [1, 2, 4]:
			if not corner & axis:
				pairs.append_array(
					[bounds.get_endpoint(corner), bounds.get_endpoint(corner | axis)]
				)
	add(place * pairs)


func star(centre: Vector3, radius: float) -> void:
	for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		add([centre - axis * radius, centre + axis * radius])
	sphere(Transform3D(Basis(), centre), radius / 2.0)
