extends MeshInstance3D
# The drawing of one hand, in world space. Not part of the public API.

const Colliders := preload("colliders.gd")
const Lines := preload("lines.gd")
const Names := preload("names.gd")
const WorldScale := preload("../../input/internal/world_scale.gd")

const REACH := Color(0.2, 0.75, 1.0)
const TRIGGER := Color(0.8, 0.45, 1.0)
const FOCUS := Color(0.2, 1.0, 0.35)
const REFUSED := Color(1.0, 0.6, 0.1)
const BLOCKED := Color(1.0, 0.25, 0.25)
const PASSIVE := Color(0.72, 0.72, 0.72)

const _HIDDEN_ALPHA := 0.3
const _MARK_RADIUS := 0.03
const _BOX_MARGIN := 0.01
const _SHIFTED_LINE := preload("shifted_line.gdshader")

var _hand: InteractorNode
var _lines := Lines.new()
var _names := Names.new()
# The lines of each trigger's debug mesh, which are slow to read back.
var _outlines: Dictionary[Mesh, PackedVector3Array] = {}

# What the last tick found. Any of the nodes may have been freed since.
var _is_searching := false
var _subject: Node3D
var _is_focus := false
var _focus_point: Variant
var _blocker: Node
var _hit_distance := INF
var _nearby := []


func _init(hand: InteractorNode) -> void:
	_hand = hand
	mesh = ArrayMesh.new()
	material_override = _make_material()
	add_child(_names)
	cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED


# Call it in a physics tick. `hands` are all of this peer, of which the pawn's may hold something.
func survey(hands: Array[InteractorNode]) -> void:
	_is_searching = _hand.active and _hand.is_locally_controlled()
	if not _is_searching:
		_hit_distance = INF
		return
	var hit := Colliders.cast(_hand, _find_held(hands)) if _has_ray() else {}
	_blocker = hit.get("collider") as Node
	_hit_distance = _hand.global_position.distance_to(hit.position) if hit else INF
	_nearby = _hand.get_nearby_targets()
	_focus_point = _hand.get_focus_point()
	_subject = _hand.get_focused_target()
	_is_focus = _subject != null
	if not _is_focus and not _hand.has_requested_grip():
		_subject = _hand.get_aimed_target()


func redraw(show_names: bool, on_layers: int) -> void:
	layers = on_layers
	_names.clear()
	if _is_present(_hand):
		var place := _hand.get_global_transform_interpolated()
		if place.is_finite() and not is_zero_approx(place.basis.determinant()):
			_draw_reach(place.orthonormalized())
			if _is_searching:
				_draw_findings(place.orthonormalized(), show_names)
	_lines.flush_into(mesh)
	_names.present(layers)


func _draw_reach(place: Transform3D) -> void:
	_lines.color = REACH if _is_searching else PASSIVE
	var size := WorldScale.of(_hand)
	if _has_ray():
		var length := minf(_hit_distance, _hand.trace_distance * size)
		_lines.add([place.origin, place * (Vector3.FORWARD * length)])
		if _hand.trace_radius > 0.0:
			_lines.sweep(place, _hand.trace_radius * size, length)
	if _hand.search_mode == InteractorNode.SEARCH_NEAR:
		var palm := Transform3D(_hand.palm_offset.basis, _hand.palm_offset.origin * size)
		_lines.sphere(place * palm.orthonormalized(), _hand.near_radius * size)
	elif _hand.search_mode == InteractorNode.SEARCH_CONE:
		_lines.cone(place, _hand.interaction_angle, _hand.trace_distance * size)
		_draw_triggers()


func _draw_triggers() -> void:
	_lines.color = TRIGGER if _is_searching else PASSIVE
	var known := _outlines
	_outlines = {}
	for trigger: Variant in _hand.triggers:
		if _is_present(trigger):
			Colliders.visit_shapes(trigger, _draw_outline.bind(known))


func _draw_outline(shape: Shape3D, place: Transform3D, known: Dictionary) -> void:
	var outline := shape.get_debug_mesh()
	if outline.get_surface_count() > 0:
		_outlines[outline] = (
			known[outline] if outline in known else outline.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
		)
		_lines.add(place * _outlines[outline])


func _draw_findings(place: Transform3D, show_names: bool) -> void:
	var subject := _subject if _is_present(_subject) else null
	var blocker := _blocker if _is_present(_blocker) else null
	var color := FOCUS if _is_focus else REFUSED
	if subject:
		_lines.color = color
		_draw_bounds(subject)
		if _focus_point is Vector3:
			_lines.star(_focus_point, _MARK_RADIUS)
		if show_names:
			_names.add(subject.name, subject.get_global_transform_interpolated().origin, color)
	if is_finite(_hit_distance) and not (subject and _is_focus):
		var point := place * (Vector3.FORWARD * _hit_distance)
		var is_subject := (
			subject and (subject == blocker or blocker and subject.is_ancestor_of(blocker))
		)
		_lines.color = color if is_subject else BLOCKED
		_lines.star(point, _MARK_RADIUS)
		if show_names and blocker and not is_subject:
			_names.add(blocker.name, point, BLOCKED)
	for target: Variant in _nearby if show_names else []:
		if _is_present(target) and target != subject and target != blocker:
			_names.add(target.name, target.get_global_transform_interpolated().origin, Color.WHITE)


func _draw_bounds(target: Node3D) -> void:
	for part in Colliders.find_parts(target):
		if part is CollisionObject3D:
			Colliders.visit_shapes(part, _draw_shape_bounds)
		else:
			var bounds := (part as VisualInstance3D).get_aabb()
			_lines.box(part.get_global_transform_interpolated(), bounds.grow(_BOX_MARGIN))


func _draw_shape_bounds(shape: Shape3D, place: Transform3D) -> void:
	_lines.box(place, shape.get_debug_mesh().get_aabb().grow(_BOX_MARGIN))


func _has_ray() -> bool:
	if _hand.search_mode == InteractorNode.SEARCH_NEAR:
		return _hand.distance_grab
	return _hand.search_mode == InteractorNode.SEARCH_RAY


func _find_held(hands: Array[InteractorNode]) -> Array[Node3D]:
	var held: Array[Node3D] = []
	for other: Variant in hands:
		if _is_present(other) and other.find_pawn() == _hand.find_pawn():
			held.append(other.get_held_target())
	return held


func _is_present(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


# Faint where something covers a line, and two pixels wide where nothing does.
func _make_material() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color.a = _HIDDEN_ALPHA
	material.no_depth_test = true
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.disable_fog = true
	for shift: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN]:
		var solid := ShaderMaterial.new()
		solid.shader = _SHIFTED_LINE
		solid.set_shader_parameter(&"shift", shift)
		solid.next_pass = material.next_pass
		material.next_pass = solid
	return material
