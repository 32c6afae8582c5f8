@tool
extends Node
## The base of a group of checks that run in the editor.

const ADDON := "res://addons/interaction_system/"
const PLUGIN := ADDON + "plugin.cfg"
## How long to wait for something that should happen. Only a failing check takes that long.
const PATIENCE_MSEC := 10_000

var passed := 0
var failed := 0
## The root of the scene that was last opened.
var root: Node


## Override to make the checks. May await.
func run() -> void:
	pass


func check(claim: String, holds: bool) -> void:
	print("%s %s" % ["ok  " if holds else "FAIL", claim])
	if holds:
		passed += 1
	else:
		failed += 1


func check_soon(claim: String, holds: Callable) -> void:
	check(claim, await until(holds))


func until(holds: Callable) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not holds.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	return holds.call()


func frames(count := 2) -> void:
	for frame in count:
		await get_tree().process_frame


func open(scene: String) -> void:
	EditorInterface.open_scene_from_path(scene)
	await frames()
	root = EditorInterface.get_edited_scene_root()


func close() -> void:
	EditorInterface.close_scene()
	await frames()


func at(path: NodePath) -> Node:
	return root.get_node_or_null(path)


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await frames()


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(root))


## As Scene > Undo. Calling [method UndoRedo.undo] would go behind the editor's back.
func undo() -> void:
	await _use_main_menu("Undo")


func redo() -> void:
	await _use_main_menu("Redo")


## The text of the open scene, as the editor saves it.
func save() -> String:
	EditorInterface.save_scene_as(root.scene_file_path, false)
	return FileAccess.get_file_as_string(root.scene_file_path)


func set_plugin_enabled(enabled: bool) -> void:
	EditorInterface.set_plugin_enabled(PLUGIN, enabled)
	await frames()


## The editor's controls of one class.
func find_controls(type: String, under: Node = EditorInterface.get_base_control()) -> Array[Node]:
	return under.find_children("*", type, true, false)


func scene_dock() -> Tree:
	var dock := find_controls("SceneTreeDock")[0]
	var is_shown := func(tree: Tree) -> bool: return tree.is_visible_in_tree()
	return find_controls("Tree", dock).filter(is_shown)[0]


## Right-clicks the selection in the Scene dock.
func open_context_menu() -> PopupMenu:
	scene_dock().get_parent().emit_signal(&"rmb_pressed", Vector2.ZERO)
	var is_open := func(menu: PopupMenu) -> bool: return menu.visible
	return find_controls("PopupMenu", find_controls("SceneTreeDock")[0]).filter(is_open)[0]


func find_entry(menu: PopupMenu, text: String) -> int:
	return range(menu.item_count).map(menu.get_item_text).find(text)


## The addon's gizmo on a node, or null.
func gizmo_of(node: Node3D) -> EditorNode3DGizmo:
	for gizmo in node.get_gizmos():
		if gizmo.get_script() != null:
			return gizmo
	return null


## The classes of the library that a user can see.
func list_native_classes() -> Array:
	var is_ours := func(type: String) -> bool:
		var is_extension := ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
		return is_extension and not ClassDB.class_get_method_list(type, true).is_empty()
	return Array(ClassDB.get_class_list()).filter(is_ours)


func _use_main_menu(entry: String) -> void:
	for menu: PopupMenu in find_controls("PopupMenu"):
		if menu.name == "Scene" and find_entry(menu, entry) >= 0:
			menu.id_pressed.emit(menu.get_item_id(find_entry(menu, entry)))
			break
	await frames()
