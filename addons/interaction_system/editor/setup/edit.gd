@tool
extends RefCounted
# Changes to the edited scene that are done and undone as one. They are recorded as calls of the
# engine's own methods, so the history still works after the plugin is disabled.

const Anatomy := preload("anatomy.gd")

var _title: String
var _is_open := false
var _history := EditorInterface.get_editor_undo_redo()
var _root := EditorInterface.get_edited_scene_root()
var _selection: Array[Node] = []
# The body that each heir replaces.
var _replacements: Dictionary[Node, Node] = {}


func _init(title: String) -> void:
	_title = title


func add(parent: Node, node: Node) -> void:
	_attach(parent, node)
	_history.add_undo_method(parent, &"remove_child", node)


# It fills a shape node of `body` that is empty, if there is one. `heir` is the body, or what
# replaces it.
func add_collider(body: Node, heir: Node, collider: CollisionShape3D) -> void:
	for child in body.get_children():
		if child is CollisionShape3D and child.get(&"shape") == null and Anatomy.is_own(child):
			change(child, &"shape", collider.shape)
			change(child, &"transform", collider.transform)
			collider.free()
			return
	add(heir, collider)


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
# must have none. The body's origin is `origin` away from the node's, in the body's axes.
func put_inside(node: Node3D, body: Node3D, origin: Vector3) -> void:
	var parent := node.get_parent()
	body.top_level = node.top_level
	body.transform = Transform3D(node.basis.get_rotation_quaternion(), node.position)
	body.translate_object_local(origin)
	_attach(parent, body)
	_history.add_do_method(parent, &"move_child", body, node.get_index())
	_history.add_do_method(node, &"reparent", body, false)
	_history.add_undo_method(node, &"reparent", parent, false)
	_history.add_undo_method(parent, &"remove_child", body)
	_history.add_undo_method(parent, &"move_child", node, node.get_index())
	change(node, &"top_level", false)
	var scale := node.basis.get_scale().snappedf(0.00001)
	change(node, &"transform", Transform3D(Basis.from_scale(scale), Vector3.ZERO - origin))


# As Change Type: the heir gets the body's place, children, groups, connections and properties.
func replace(body: PhysicsBody3D, heir: PhysicsBody3D) -> void:
	for property in ClassDB.class_get_property_list(&"PhysicsBody3D"):
		if property.usage & PROPERTY_USAGE_STORAGE:
			heir.set(property.name, body.get(property.name))
	heir.set(&"physics_material_override", body.get(&"physics_material_override"))
	for key in body.get_meta_list():
		heir.set_meta(key, body.get_meta(key))
	# replace_by() takes over only the connections that lead to the body.
	for declared in body.get_signal_list():
		for link in body.get_signal_connection_list(declared.name):
			if link.flags & CONNECT_PERSIST:
				heir.connect(declared.name, link.callable, link.flags)
	_open()
	_history.add_do_method(body, &"replace_by", heir, true)
	_history.add_do_reference(heir)
	_history.add_undo_reference(body)
	_replacements[heir] = body


# Nothing under the node moves in the world. `heir` is the node, or what replaces it.
func move_origin(node: Node3D, heir: Node3D, origin: Vector3) -> void:
	change(heir, &"transform", node.transform.translated_local(origin))
	for child in node.get_children():
		if child is Node3D and not (child as Node3D).top_level:
			change(child, &"transform", (child as Node3D).transform.translated(-origin))


func select(node: Node) -> void:
	_selection.append(node)


# With no changes, it leaves no step in the history.
func commit() -> void:
	if not _is_open:
		return
	# Last, or the body would also get the children that were added to its heir.
	for heir in _replacements:
		_history.add_undo_method(heir, &"replace_by", _replacements[heir], true)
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
