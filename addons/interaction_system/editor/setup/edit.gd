@tool
extends RefCounted
# Changes to the edited scene that are done and undone as one. They are recorded as calls of the
# engine's own methods, so the history still works after the plugin is disabled.

var _title: String
var _is_open := false
var _history := EditorInterface.get_editor_undo_redo()
var _root := EditorInterface.get_edited_scene_root()
var _selection: Array[Node] = []


func _init(title: String) -> void:
	_title = title


func add(parent: Node, node: Node) -> void:
	_attach(parent, node)
	_history.add_undo_method(parent, &"remove_child", node)


func change(node: Node, property: StringName, value: Variant) -> void:
	_open()
	_history.add_do_property(node, property, value)
	_history.add_undo_property(node, property, node.get(property))


# A scene stores a change to a node in an instance only if that has editable children.
func make_editable(node: Node) -> void:
	var instance := node.owner
	while instance != null and instance != _root:
		if not _root.is_editable_instance(instance):
			_open()
			_history.add_do_method(_root, &"set_editable_instance", instance, true)
			_history.add_undo_method(_root, &"set_editable_instance", instance, false)
		instance = instance.owner


# The body takes the node's place in the tree and in space. The node keeps its scale, since a body
# must have none.
func put_inside(node: Node3D, body: Node3D) -> void:
	var parent := node.get_parent()
	body.top_level = node.top_level
	body.transform = Transform3D(node.basis.get_rotation_quaternion(), node.position)
	_attach(parent, body)
	_history.add_do_method(parent, &"move_child", body, node.get_index())
	_history.add_do_method(node, &"reparent", body, false)
	_history.add_undo_method(node, &"reparent", parent, false)
	_history.add_undo_method(parent, &"remove_child", body)
	_history.add_undo_method(parent, &"move_child", node, node.get_index())
	change(node, &"top_level", false)
	var scale := node.basis.get_scale().snappedf(0.00001)
	change(node, &"transform", Transform3D(Basis.from_scale(scale), Vector3.ZERO))


func select(node: Node) -> void:
	_selection.append(node)


# With no changes, it leaves no step in the history.
func commit() -> void:
	if not _is_open:
		return
	_history.commit_action()
	var selection := EditorInterface.get_selection()
	selection.clear()
	for node in _selection:
		selection.add_node(node)
	if _selection.size() == 1:
		EditorInterface.edit_node(_selection[0])


func _attach(parent: Node, node: Node) -> void:
	_open()
	_history.add_do_method(parent, &"add_child", node, true)
	_history.add_do_method(node, &"set_owner", _root)
	_history.add_do_reference(node)


func _open() -> void:
	if not _is_open:
		_history.create_action(_title, UndoRedo.MERGE_DISABLE, _root)
		_is_open = true
