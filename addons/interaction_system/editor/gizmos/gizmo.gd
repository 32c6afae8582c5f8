@tool
extends EditorNode3DGizmo
# Shows the sketch of one node.

const Sketch := preload("sketch.gd")
const HandModel := preload("hand_model.gd")
const PosedHand := preload("posed_hand.gd")

# What is on screen. Null until it is first drawn.
var sketch: Sketch
# The posed mesh of each of its hands.
var hand_meshes: Array[Mesh] = []

# A gizmo can outlive its node, and get_node_3d() does not notice that.
var _node: Node3D
var _figure: GDScript
var _hand_model: HandModel
# By InteractionSystem.HAND_ constant.
var _hands: Dictionary[int, PosedHand] = {}


func _init(node: Node3D, figure: GDScript, hand_model: HandModel) -> void:
	_node = node
	_figure = figure
	_hand_model = hand_model


# Redraws if that would change anything.
func refresh() -> void:
	if sketch == null or not is_instance_valid(_node) or not _node.is_inside_tree():
		return
	if not _node.is_visible_in_tree():
		return
	var fresh := _make_sketch()
	if fresh.get_content() != sketch.get_content() or _pose_hands(fresh) != hand_meshes:
		_node.update_gizmos()


func _redraw() -> void:
	clear()
	sketch = _make_sketch()
	if not sketch.lines.is_empty():
		var material := "selected" if sketch.is_detailed else "unselected"
		add_lines(sketch.lines, get_plugin().get_material(material, self))
	hand_meshes = _pose_hands(sketch)
	for index in hand_meshes.size():
		var side: int = sketch.hands.keys()[index]
		var skin := _hand_model.get_material(side, sketch.is_detailed)
		add_mesh(hand_meshes[index], skin, sketch.hands[side] * HandModel.get_mirror(side))
	var dots := PackedVector3Array()
	for knob in sketch.knobs:
		dots.append(knob.get_position())
	if not dots.is_empty():
		add_handles(dots, get_plugin().get_material("knobs", self), [])


func _get_handle_name(id: int, _secondary: bool) -> String:
	return sketch.knobs[id].property.capitalize()


func _get_handle_value(id: int, _secondary: bool) -> Variant:
	return _node.get(sketch.knobs[id].property)


func _set_handle(id: int, _secondary: bool, camera: Camera3D, point: Vector2) -> void:
	var eye := camera.project_ray_origin(point)
	sketch.knobs[id].drag(eye, camera.project_ray_normal(point), -camera.global_basis.z)


func _commit_handle(id: int, _secondary: bool, restore: Variant, cancel: bool) -> void:
	sketch.knobs[id].commit(restore, cancel)


func _pose_hands(of: Sketch) -> Array[Mesh]:
	var meshes: Array[Mesh] = []
	for side in of.hands:
		if not _hands.has(side):
			_hands[side] = PosedHand.new(_hand_model, side)
		meshes.append(_hands[side].get_mesh(of.grip_point, of.hands[side], of.is_detailed))
	return meshes


func _make_sketch() -> Sketch:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	var made := Sketch.new(_node, _node in selected or _node.get_parent() in selected)
	if Sketch.has_volume(_node.global_transform):
		_figure.call(&"draw", _node, made)
	return made
