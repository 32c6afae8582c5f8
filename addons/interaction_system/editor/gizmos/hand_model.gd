@tool
extends RefCounted
# The stock hand as gizmos show it. A gizmo has no skeleton, so the skin is bent here.

const StockHand := preload("../stock_hand.gd")

# By InteractionSystem.HAND_ constant: any, left, right.
const _COLORS: Array[Color] = [Color("7fe0a0"), Color("6fb4ff"), Color("ffa060")]
const _GHOST_OPACITY := 0.12

var stock := StockHand.new()

var _materials: Array[StandardMaterial3D] = []
var _skin: Array = stock.glove.surface_get_arrays(0)


func _init() -> void:
	for color in _COLORS:
		_materials.append(_make_skin(color, false))
		_materials.append(_make_skin(color, true))


static func get_mirror(side: int) -> Transform3D:
	return Transform3D.FLIP_X if side == InteractionSystem.HAND_LEFT else Transform3D.IDENTITY


func get_material(side: int, shows_through: bool) -> Material:
	return _materials[side * 2 + int(shows_through)]


# A right hand with its bones at `poses`.
func make_mesh(poses: Array[Transform3D]) -> Mesh:
	var moves: Array[Transform3D] = []
	for bone in poses.size():
		moves.append(poses[bone] * stock.skeleton.get_bone_global_rest(bone).affine_inverse())
	var vertices: PackedVector3Array = _skin[Mesh.ARRAY_VERTEX].duplicate()
	var normals: PackedVector3Array = _skin[Mesh.ARRAY_NORMAL].duplicate()
	var bones: PackedInt32Array = _skin[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = _skin[Mesh.ARRAY_WEIGHTS]
	for index in vertices.size():
		var vertex := Vector3.ZERO
		var normal := Vector3.ZERO
		for slot in range(4 * index, 4 * index + 4):
			if weights[slot] > 0.0:
				vertex += moves[bones[slot]] * vertices[index] * weights[slot]
				normal += moves[bones[slot]].basis * normals[index] * weights[slot]
		vertices[index] = vertex
		normals[index] = normal.normalized()
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_NORMAL] = normals
	arrays[Mesh.ARRAY_INDEX] = _skin[Mesh.ARRAY_INDEX]
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


static func _make_skin(color: Color, shows_through: bool) -> StandardMaterial3D:
	var skin := StandardMaterial3D.new()
	skin.albedo_color = color.darkened(0.5)
	# So that it can be seen in a scene with no light.
	skin.emission_enabled = true
	skin.emission = color.darkened(0.6)
	skin.disable_fog = true
	if shows_through:
		var ghost := StandardMaterial3D.new()
		ghost.albedo_color = Color(color, _GHOST_OPACITY)
		ghost.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		ghost.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		ghost.no_depth_test = true
		skin.next_pass = ghost
	return skin
