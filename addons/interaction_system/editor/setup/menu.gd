@tool
extends EditorContextMenuPlugin
# The two entries in the Scene dock's menu.

const Commands := preload("commands.gd")

const _MOST_MESSAGES := 10


func _popup_menu(_paths: PackedStringArray) -> void:
	add_context_menu_item(Commands.GRABBABLE, _make_grabbable, _load_icon("manipulation_node"))
	add_context_menu_item(Commands.USABLE, _make_usable, _load_icon("interactable_node"))


func _make_grabbable(nodes: Array) -> void:
	_show(Commands.GRABBABLE, Commands.make_grabbable(nodes))


func _make_usable(nodes: Array) -> void:
	_show(Commands.USABLE, Commands.make_usable(nodes))


# Not a toast, which would cut the fix off.
func _show(title: String, messages: PackedStringArray) -> void:
	if messages.is_empty():
		return
	var shown := messages.slice(0, _MOST_MESSAGES)
	if messages.size() > _MOST_MESSAGES:
		shown.append("And %d more." % (messages.size() - _MOST_MESSAGES))
	var dialog := AcceptDialog.new()
	dialog.title = title
	dialog.dialog_text = "\n".join(shown)
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)


# Not preloaded: on a project's first start, scripts are read before pictures are imported.
func _load_icon(icon: String) -> Texture2D:
	var folder := (get_script() as Script).resource_path.get_base_dir()
	return load(folder.path_join("../../icons/%s.svg" % icon).simplify_path())
