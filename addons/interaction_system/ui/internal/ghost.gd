extends RefCounted
# A see-through copy of an item's meshes. Not part of the public API.

# How much of its colour a ghost keeps where something hides it.
const _HIDDEN_SHARE := 0.8
# Light shows the ghost's shape, and this much glow shows it in the dark.
const _GLOW := 0.45

var _parent: Node
# Made when first needed, so that other peers' hands have none.
var _root: Node3D
var _material: StandardMaterial3D
var _hidden_material: StandardMaterial3D
var _box: BoxMesh


func _init(parent: Node) -> void:
	_parent = parent


# An item with no mesh is shown as its `bounds`. A ray hand's item is right in front of its ghost,
# which therefore `shows_through`.
func copy(item: Node3D, bounds: AABB, shows_through: bool) -> void:
	if not is_instance_valid(_root):
		_build()
	_material.next_pass = _hidden_material if shows_through else null
	var into_item := item.global_transform.orthonormalized().inverse()
	var count := 0
	for visual: Node3D in item.find_children("*", "GeometryInstance3D", true, false) + [item]:
		var mesh := _mesh_of(visual)
		if mesh and visual.is_visible_in_tree():
			_set_part(count, mesh, into_item * visual.global_transform)
			count += 1
	if count == 0:
		var size := bounds.size.maxf(0.001)
		_set_part(0, _box, Transform3D(Basis.from_scale(size), bounds.get_center()))
	while _root.get_child_count() > maxi(count, 1):
		_root.get_child(-1).free()


func show(pose: Transform3D, color: Color) -> void:
	_root.transform = pose
	_root.visible = true
	if _material.albedo_color != color:
		_material.albedo_color = color
		_hidden_material.albedo_color = Color(color, color.a * _HIDDEN_SHARE)
		_material.emission = color
		_hidden_material.emission = color


func hide() -> void:
	if is_instance_valid(_root):
		_root.visible = false


func discard() -> void:
	if is_instance_valid(_root):
		_root.queue_free()
	_root = null


func _build() -> void:
	_root = Node3D.new()
	_root.name = "Ghost"
	_root.visible = false
	_root.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_parent.add_child(_root, true, Node.INTERNAL_MODE_BACK)
	if _material:
		return
	_box = BoxMesh.new()
	_material = StandardMaterial3D.new()
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_material.emission_enabled = true
	_material.emission_energy_multiplier = _GLOW
	_material.disable_receive_shadows = true
	_hidden_material = _material.duplicate()
	_hidden_material.no_depth_test = true


func _set_part(index: int, mesh: Mesh, place: Transform3D) -> void:
	if index == _root.get_child_count():
		var added := MeshInstance3D.new()
		added.material_override = _material
		added.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_root.add_child(added)
	var part := _root.get_child(index) as MeshInstance3D
	part.mesh = mesh
	part.transform = place


static func _mesh_of(visual: Node3D) -> Mesh:
	if visual.is_class("CSGShape3D"):
		var baked: Array = visual.call(&"get_meshes")
		return baked[1] if baked and visual.call(&"is_root_shape") else null
	return (visual as MeshInstance3D).mesh if visual is MeshInstance3D else null
