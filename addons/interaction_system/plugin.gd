@tool
extends EditorPlugin

const _DEFAULT_ACTIONS := preload("input/internal/default_actions.gd")
# Not preloaded: without the library these do not compile, and Godot would disable the plugin.
const _GIZMOS := "res://addons/interaction_system/editor/gizmos/gizmos.gd"
const _SETUP_MENU := "res://addons/interaction_system/editor/setup/menu.gd"

var _gizmos: Node
var _menu: EditorContextMenuPlugin


func _enter_tree() -> void:
	# Godot or the library has already said why it is missing.
	if not ClassDB.class_exists(&"InteractorNode"):
		return
	_gizmos = (load(_GIZMOS) as GDScript).new(self)
	add_child(_gizmos)
	_menu = (load(_SETUP_MENU) as GDScript).new()
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_SCENE_TREE, _menu)


func _exit_tree() -> void:
	if not _menu:
		return
	remove_context_menu_plugin(_menu)
	_menu = null
	_gizmos.queue_free()


# Not _enter_tree, which runs at every editor start and would bring back actions a user has deleted.
func _enable_plugin() -> void:
	if _DEFAULT_ACTIONS.add_to_project_settings():
		_save_actions()


func _disable_plugin() -> void:
	if _DEFAULT_ACTIONS.remove_from_project_settings():
		_save_actions()


func _save_actions() -> void:
	var error := ProjectSettings.save()
	if error != OK:
		push_error("Interaction System could not save its input actions: %s." % error_string(error))
