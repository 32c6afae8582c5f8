@tool
extends EditorNode3DGizmoPlugin
# The gizmos of one class, which is one entry under View > Gizmos.

signal gizmo_created(gizmo: Gizmo)

const Gizmo := preload("gizmo.gd")
const HandModel := preload("hand_model.gd")

const _UNSELECTED_OPACITY := 0.55

var _node_class: String
var _figure: GDScript
var _hand_model: HandModel


# A figure is a script with a COLOR and a static draw(node, sketch).
func _init(node_class: String, figure: GDScript, hand_model: HandModel) -> void:
	_node_class = node_class
	_figure = figure
	_hand_model = hand_model
	var color: Color = figure.get(&"COLOR")
	add_material("selected", _make_material(color, true))
	add_material("unselected", _make_material(Color(color, _UNSELECTED_OPACITY), false))
	create_handle_material("knobs")


func _get_gizmo_name() -> String:
	return _node_class


func _create_gizmo(node: Node3D) -> EditorNode3DGizmo:
	if not node.is_class(_node_class):
		return null
	var gizmo := Gizmo.new(node, _figure, _hand_model)
	gizmo_created.emit(gizmo)
	return gizmo


static func _make_material(color: Color, on_top: bool) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.disable_fog = true
	material.no_depth_test = on_top
	return material
