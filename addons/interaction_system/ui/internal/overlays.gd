extends RefCounted
# The meshes that one highlight covers, which others may cover too. Not part of the public API.


class Cover:
	# The game's own overlay.
	var original: Material
	# One for each highlight. The last is shown.
	var materials: Array[Material] = []
	var _undo: Callable

	# A duplicate or a packed scene keeps the overlay. It also keeps this connection, which takes the
	# overlay off once the copy is ready.
	func protect_copies(mesh: GeometryInstance3D) -> void:
		release(mesh)
		_undo = Callable(mesh, &"set_material_overlay").bind(original)
		if not mesh.ready.is_connected(_undo):
			mesh.ready.connect(_undo, CONNECT_PERSIST | CONNECT_ONE_SHOT)

	func release(mesh: GeometryInstance3D) -> void:
		if _undo.is_valid() and mesh.ready.is_connected(_undo):
			mesh.ready.disconnect(_undo)


# Both are keyed by the mesh's instance id, since it may be freed at any time.
static var _covers: Dictionary[int, Cover] = {}
var _own: Dictionary[int, Material] = {}


func cover(mesh: GeometryInstance3D, material: Material) -> void:
	var id := mesh.get_instance_id()
	if id not in _covers:
		_covers[id] = Cover.new()
	var shared := _covers[id]
	if mesh.material_overlay not in shared.materials:
		shared.original = mesh.material_overlay
		shared.protect_copies(mesh)
	shared.materials.append(material)
	_own[id] = material
	mesh.material_overlay = material


func clear() -> void:
	for id in _own:
		var shared := _covers[id]
		var mesh := instance_from_id(id) as GeometryInstance3D
		var is_ours := mesh != null and mesh.material_overlay in shared.materials
		shared.materials.erase(_own[id])
		if shared.materials.is_empty():
			_covers.erase(id)
			if mesh:
				shared.release(mesh)
		if is_ours:
			mesh.material_overlay = shared.materials[-1] if id in _covers else shared.original
	_own.clear()
