@tool
extends RefCounted
# A dot that drags one property of a node: a distance along a line, or a point in the node's space.
# Godot calls it a handle, which here is a crank or a drawer.

const _SNAP := 0.001

var property: StringName

var _node: Node3D
# The line of a distance, in the world.
var _from: Vector3
var _direction: Vector3


func _init(node: Node3D, name: StringName, from := Vector3.ZERO, direction := Vector3.ZERO) -> void:
	_node = node
	property = name
	_from = from
	_direction = direction


# In the node's own space.
func get_position() -> Vector3:
	var value: Variant = _node.get(property)
	return value if value is Vector3 else _node.to_local(_from + _direction * value)


# Moves it as near as it can get to the mouse's ray.
func drag(eye: Vector3, sight: Vector3, camera_forward: Vector3) -> void:
	var is_point := _node.get(property) is Vector3
	var normal := camera_forward if is_point else sight.slide(_direction.normalized())
	if normal.is_zero_approx():
		return
	var plane := Plane(normal.normalized(), _node.to_global(get_position()))
	var hit: Variant = plane.intersects_ray(eye, sight)
	if hit == null:
		return
	if is_point:
		_node.set(property, _node.to_local(hit).snappedf(_SNAP))
	else:
		var distance := _direction.dot(hit - _from) / _direction.length_squared()
		_node.set(property, maxf(snappedf(distance, _SNAP), _SNAP))


# Ends a drag that began at the value `before`.
func commit(before: Variant, cancel: bool) -> void:
	if cancel:
		_node.set(property, before)
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Set %s" % property, UndoRedo.MERGE_DISABLE, _node)
	history.add_do_property(_node, property, _node.get(property))
	history.add_undo_property(_node, property, before)
	history.commit_action()
