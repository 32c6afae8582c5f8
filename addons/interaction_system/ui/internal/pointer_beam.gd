extends Node3D
# A pointer's beam, and the dot at its end. Not part of the public API.

const _SHADER := preload("pointer_beam.gdshader")
# The dot grows with distance, to stay visible.
const _DOT_RADIUS := 0.004
const _DOT_GROWTH := 0.003

var world_scale := 1.0

var _material := ShaderMaterial.new()
var _dot_material := StandardMaterial3D.new()
var _shaft := MeshInstance3D.new()
var _dot := MeshInstance3D.new()
var _color := Color.TRANSPARENT


func _init() -> void:
	name = &"Beam"
	visible = false
	var tube := CylinderMesh.new()
	tube.height = 1.0
	tube.top_radius = 0.5
	tube.bottom_radius = 0.5
	tube.radial_segments = 8
	tube.rings = 0
	tube.cap_top = false
	tube.cap_bottom = false
	_material.shader = _SHADER
	_add_part(_shaft, &"Shaft", tube, _material)
	var ball := SphereMesh.new()
	ball.radius = 1.0
	ball.height = 2.0
	ball.radial_segments = 16
	ball.rings = 8
	_dot_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_dot_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_add_part(_dot, &"Dot", ball, _dot_material)


# From and to are in world space. With a width of 0 only the dot is drawn.
func draw(from: Vector3, to: Vector3, width: float, color: Color) -> void:
	visible = true
	var length := from.distance_to(to)
	var radius := _DOT_RADIUS * world_scale + _DOT_GROWTH * length
	_dot.global_transform = Transform3D(Basis.from_scale(Vector3.ONE * radius), to)
	if color != _color:
		_color = color
		_dot_material.albedo_color = color
		_material.set_shader_parameter(&"color", color)
	_shaft.visible = width > 0.0 and length > radius
	if _shaft.visible:
		var turn := Basis(Quaternion(Vector3.UP, (to - from) / length))
		var stretch := Basis.from_scale(Vector3(width * world_scale, length, width * world_scale))
		_shaft.global_transform = Transform3D(turn * stretch, from.lerp(to, 0.5))


func _add_part(part: MeshInstance3D, title: StringName, mesh: Mesh, material: Material) -> void:
	# After the panel, which is transparent too.
	material.render_priority = 1
	part.name = title
	part.mesh = mesh
	part.material_override = material
	part.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	# It is placed in every drawn frame.
	part.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	add_child(part)
