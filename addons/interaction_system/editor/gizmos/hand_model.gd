@tool
extends RefCounted
# The hand of a grip point. It closes round Y, with the thumb up and the index finger along -Z.

# By InteractionSystem.HAND_ constant: any, left, right.
const _COLORS: Array[Color] = [Color("7fe0a0"), Color("6fb4ff"), Color("ffa060")]
const _FINGER_RADIUS := 0.009
const _KNUCKLE_SPACING := 0.02
const _GHOST_OPACITY := 0.12

# A right hand.
var mesh: ArrayMesh

var _materials: Array[StandardMaterial3D] = []


func _init() -> void:
	var surface := SurfaceTool.new()
	for finger in 4:
		var level := Vector3.UP * (1.5 - finger) * _KNUCKLE_SPACING
		var knuckle := Vector3(0.031, 0.0, -0.014) + level
		_add_limb(surface, 0.012, [Vector3(0.028, 0.0, 0.06) + level * 0.55, knuckle])
		if finger == 0:
			_add_limb(surface, _FINGER_RADIUS, [knuckle, knuckle + Vector3(-0.012, 0.0, -0.082)])
		else:
			var middle := Vector3(0.002, 0.0, -0.036) + level
			var last := Vector3(-0.023, 0.0, -0.022) + level
			_add_limb(surface, _FINGER_RADIUS, [knuckle, middle, last, last + Vector3.BACK * 0.02])
	var thumb_joint := Vector3(0.012, 0.052, 0.03)
	_add_limb(surface, 0.013, [Vector3(0.022, 0.012, 0.056), thumb_joint])
	_add_limb(surface, 0.0105, [thumb_joint, Vector3(0.006, 0.088, 0.026)])
	_add_limb(surface, 0.021, [Vector3(0.028, 0.0, 0.066), Vector3(0.028, 0.0, 0.1)])
	mesh = surface.commit()
	for color in _COLORS:
		_materials.append(_make_skin(color, false))
		_materials.append(_make_skin(color, true))


static func get_mirror(side: int) -> Transform3D:
	return Transform3D.FLIP_X if side == InteractionSystem.HAND_LEFT else Transform3D.IDENTITY


func get_material(side: int, shows_through: bool) -> Material:
	return _materials[side * 2 + int(shows_through)]


static func _add_limb(surface: SurfaceTool, radius: float, joints: Array[Vector3]) -> void:
	for index in joints.size() - 1:
		var span := joints[index + 1] - joints[index]
		var bone := CapsuleMesh.new()
		bone.radius = radius
		bone.height = span.length() + 2.0 * radius
		bone.radial_segments = 10
		bone.rings = 3
		var turn := Basis(Quaternion(Vector3.UP, span.normalized()))
		surface.append_from(bone, 0, Transform3D(turn, joints[index] + span / 2.0))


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
