@tool
extends EditorContextMenuPlugin
# The two entries in the Scene dock's menu.

const Commands := preload("commands.gd")


func _popup_menu(_paths: PackedStringArray) -> void:
	add_context_menu_item(Commands.GRABBABLE, _make_grabbable, _load_icon("manipulation_node"))
	add_context_menu_item(Commands.USABLE, _make_usable, _load_icon("interactable_node"))


func _make_grabbable(nodes: Array) -> void:
	_show(Commands.make_grabbable(nodes))


func _make_usable(nodes: Array) -> void:
	_show(Commands.make_usable(nodes))


func _show(messages: PackedStringArray) -> void:
	for message in messages:
		EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_WARNING)


# Not preloaded: on a project's first start, scripts are read before pictures are imported.
func _load_icon(icon: String) -> Texture2D:
	var folder := (get_script() as Script).resource_path.get_base_dir()
	return load(folder.path_join("../../icons/%s.svg" % icon).simplify_path())
