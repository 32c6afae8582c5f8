@tool
extends Node
# Gives the addon's nodes their gizmos while it is in the tree, and keeps those true.
#
# A figure depends on resources, bones and other nodes, most of which change with no signal. So
# what is selected is looked at in every frame, and the others take turns.

const Gizmo := preload("gizmo.gd")
const GizmoPlugin := preload("gizmo_plugin.gd")
const HandModel := preload("hand_model.gd")

const _FIGURES: Dictionary[String, GDScript] = {
	"Bow": preload("figures/bow.gd"),
	"Dock": preload("figures/dock.gd"),
	"GripPoint": preload("figures/grip_point.gd"),
	"InteractableNode": preload("figures/interactable.gd"),
	"InteractionInventory": preload("figures/inventory.gd"),
	"InteractionPushButton": preload("figures/push_button.gd"),
	"InteractorNode": preload("figures/interactor.gd"),
	"ManipulationNode": preload("figures/handle.gd"),
	"SpearNode": preload("figures/spear.gd"),
	"StrikeNode": preload("figures/strike.gd"),
}
const _MICROSECONDS_A_FRAME := 300

var _editor: EditorPlugin
var _plugins: Array[GizmoPlugin] = []
var _turns: Array[WeakRef] = []


func _init(editor: EditorPlugin) -> void:
	_editor = editor


func _enter_tree() -> void:
	var hand_model := HandModel.new()
	for node_class in _FIGURES:
		var plugin := GizmoPlugin.new(node_class, _FIGURES[node_class], hand_model)
		plugin.gizmo_created.connect(_on_gizmo_created)
		_editor.add_node_3d_gizmo_plugin(plugin)
		_plugins.append(plugin)
	_renew_open_scene()


func _exit_tree() -> void:
	for plugin in _plugins:
		_editor.remove_node_3d_gizmo_plugin(plugin)
	# A gizmo plugin takes its gizmos off their nodes as it is freed.
	_plugins.clear()
	_turns.clear()


func _process(_delta: float) -> void:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	if selected.size() == 1 and selected[0] is Node3D:
		for gizmo in (selected[0] as Node3D).get_gizmos():
			if gizmo is Gizmo:
				(gizmo as Gizmo).refresh()
	var deadline := Time.get_ticks_usec() + _MICROSECONDS_A_FRAME
	for _turn in _turns.size():
		var next: WeakRef = _turns.pop_front()
		var gizmo: Gizmo = next.get_ref()
		if gizmo != null:
			gizmo.refresh()
			_turns.append(next)
		if Time.get_ticks_usec() > deadline:
			break


func _on_gizmo_created(gizmo: Gizmo) -> void:
	_turns.append(weakref(gizmo))


# A node asks for its gizmos once, and those of a scene that is already open have done so.
func _renew_open_scene() -> void:
	var root := EditorInterface.get_edited_scene_root()
	if root == null:
		return
	for node: Node in [root] + root.find_children("*", "Node3D"):
		if node.get_class() in _FIGURES:
			(node as Node3D).clear_gizmos()
			(node as Node3D).update_gizmos()
