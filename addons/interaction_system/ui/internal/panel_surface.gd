@tool
extends MeshInstance3D
# The quad of a panel, and the viewport that it shows. Not part of the public API.

const Mouse := preload("panel_mouse.gd")

const GROUP := &"_interaction_panel_surfaces"
# They stop their ticks while there is no surface.
const POINTERS := &"_interaction_pointers"

var enabled := true
var mouse := Mouse.new()
var viewport: SubViewport:
	get:
		return _chosen_viewport if is_instance_valid(_chosen_viewport) else _inner_viewport

var _inner_viewport := SubViewport.new()
var _chosen_viewport: SubViewport
var _quad := QuadMesh.new()
var _material := StandardMaterial3D.new()
var _pixels := Vector2i(2, 2)


func _init() -> void:
	name = &"Surface"
	mesh = _quad
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	# What a viewport draws on a clear background has been multiplied by its alpha already.
	_material.blend_mode = BaseMaterial3D.BLEND_MODE_PREMULT_ALPHA
	_material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_LINEAR
	_material.texture_repeat = false
	_material.disable_fog = true
	material_override = _material
	_inner_viewport.name = &"Viewport"
	_inner_viewport.transparent_bg = true
	_inner_viewport.disable_3d = true
	add_child(_inner_viewport)
	add_to_group(GROUP)


func _enter_tree() -> void:
	get_tree().call_group(POINTERS, &"set_physics_process_internal", true)


func resize(metres: Vector2, pixels: Vector2i) -> void:
	_quad.size = metres
	_pixels = pixels
	viewport.size = pixels


# Null shows the inner one.
func show_viewport(chosen: SubViewport) -> void:
	_chosen_viewport = chosen
	viewport.size = _pixels
	# Or a drop-down list would open on the desktop.
	viewport.gui_embed_subwindows = true
	_material.albedo_texture = viewport.get_texture()
	mouse.plug_into(viewport)


# The editor must keep the controls where they are, so it is shown copies.
func preview(controls: Array[Control]) -> void:
	for copy in _inner_viewport.get_children():
		copy.free()
	for control in controls:
		_inner_viewport.add_child(control.duplicate(0))


func is_shown_in(world: World3D) -> bool:
	if not is_inside_tree() or not is_visible_in_tree() or get_world_3d() != world:
		return false
	return global_transform.is_finite() and absf(global_basis.determinant()) > 1e-12


func takes_input() -> bool:
	return enabled and is_inside_tree() and is_visible_in_tree() and can_process()


# Its normal points to the front.
func get_plane() -> Plane:
	var normal := global_basis.x.cross(global_basis.y).normalized()
	return Plane(normal * signf(normal.dot(global_basis.z)), global_position)


# Whether a point in world space is over the quad, or within a margin in metres of that.
func covers(point: Vector3, margin := 0.0) -> bool:
	var local := to_local(get_plane().project(point))
	var beyond := (Vector2(local.x, local.y).abs() - _quad.size / 2.0).maxf(0.0)
	return (global_basis * Vector3(beyond.x, beyond.y, 0.0)).length() <= margin


func to_pixel(point: Vector3) -> Vector2:
	var local := to_local(get_plane().project(point))
	return (Vector2(local.x, -local.y) / _quad.size + Vector2(0.5, 0.5)) * Vector2(_pixels)


# In this node's own frame.
func from_pixel(pixel: Vector2) -> Vector3:
	var flat := (pixel / Vector2(_pixels) - Vector2(0.5, 0.5)) * _quad.size
	return Vector3(flat.x, -flat.y, 0.0)
