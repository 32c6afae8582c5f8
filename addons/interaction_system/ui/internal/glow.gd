extends RefCounted
# The stock highlight material. Not part of the public API.
#
# A hull grown along the normals tears at a box's corners. So the silhouette is marked in the
# stencil buffer, and the mesh is drawn around that, shifted a few pixels in each direction.

const _MASK := preload("mask.gdshader")
const _OUTLINE := preload("outline.gdshader")
const _TINT := preload("tint.gdshader")
const _DIRECTIONS := 8

var material := _create(_TINT, 0)

var _mask := _create(_MASK, 1)
var _outlines: Array[ShaderMaterial] = []


func _init() -> void:
	var last := _mask
	for index in _DIRECTIONS:
		var outline := _create(_OUTLINE, 2)
		outline.set_shader_parameter(&"direction", Vector2.from_angle(TAU * index / _DIRECTIONS))
		last.next_pass = outline
		last = outline
		_outlines.append(outline)


func restyle(color: Color, width: float, tint: float) -> void:
	material.set_shader_parameter(&"color", Color(color, color.a * minf(tint, 1.0)))
	material.next_pass = _mask if width > 0.0 else null
	for outline in _outlines:
		outline.set_shader_parameter(&"color", color)
		outline.set_shader_parameter(&"width", width)


static func _create(shader: Shader, priority: int) -> ShaderMaterial:
	var result := ShaderMaterial.new()
	result.shader = shader
	result.render_priority = priority
	return result
