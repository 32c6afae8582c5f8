extends RefCounted
# Knows which items a dock would seat if they were let go. Not part of the public API.

var _tree: SceneTree
# The instance id of the item that hovers at each dock, by the dock's.
var _hovering: Dictionary[int, int] = {}


func follow(tree: SceneTree) -> void:
	if tree == _tree:
		return
	if _tree:
		_tree.node_added.disconnect(_listen_to)
	_tree = tree
	if tree:
		tree.node_added.connect(_listen_to)
		for dock in tree.root.find_children("*", "Dock", true, false):
			_listen_to(dock)


func is_taking(item: Node3D) -> bool:
	for dock_id in _hovering:
		var dock := instance_from_id(dock_id) as Dock
		if dock and dock.is_inside_tree() and _hovering[dock_id] == item.get_instance_id():
			return true
	return false


func _listen_to(node: Node) -> void:
	if node is not Dock:
		return
	var listener := _on_hover_changed.bind(node.get_instance_id())
	if not (node as Dock).hover_changed.is_connected(listener):
		(node as Dock).hover_changed.connect(listener)


func _on_hover_changed(item: Node3D, dock_id: int) -> void:
	if item:
		_hovering[dock_id] = item.get_instance_id()
	else:
		_hovering.erase(dock_id)
