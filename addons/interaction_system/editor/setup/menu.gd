@tool
extends EditorContextMenuPlugin
# The entries in the Scene dock's menu.

const Commands := preload("commands.gd")
const Fingers := preload("fingers.gd")
const Kinds := preload("kinds.gd")
const Question := preload("question.gd")

const _MOST_MESSAGES := 10


func _popup_menu(_paths: PackedStringArray) -> void:
	add_context_menu_item(Commands.GRABBABLE, _make_grabbable, _load_icon("manipulation_node"))
	add_context_menu_item(Commands.USABLE, _make_usable, _load_icon("interactable_node"))
	var is_point := func(node: Node) -> bool: return node is GripPoint
	if EditorInterface.get_selection().get_selected_nodes().any(is_point):
		add_context_menu_item(Fingers.TITLE, _fit_fingers, _load_icon("interaction_hand_pose"))


func _make_grabbable(nodes: Array) -> void:
	var items := Commands.list_new_items(nodes)
	if items.is_empty():
		_make_kind(Kinds.Kind.PLAIN, nodes)
		return
	var subject := '"%s"' % items[0].name if items.size() == 1 else "each of the %d" % items.size()
	var question := Question.new(Commands.GRABBABLE, subject)
	question.answered.connect(_make_kind.bind(nodes))
	EditorInterface.popup_dialog_centered(question)


# The scene may have been reloaded while the question was open.
func _make_kind(kind: Kinds.Kind, nodes: Array) -> void:
	_show(Commands.GRABBABLE, Commands.make_grabbable(nodes.filter(is_instance_valid), kind))


func _make_usable(nodes: Array) -> void:
	_show(Commands.USABLE, Commands.make_usable(nodes))


func _fit_fingers(nodes: Array) -> void:
	_show(Fingers.TITLE, Fingers.fit(nodes))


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
