@tool
extends "checklist.gd"
## Drags the dots of gizmos as the viewport does, and undoes that.

var _camera := Camera3D.new()


func run() -> void:
	await open("res://gallery.tscn")
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.add_child(_camera)
	add_child(viewport)
	_camera.look_at_from_position(Vector3(3, 6, 0), Vector3(3, 0, 0), Vector3.FORWARD)

	await _check_drag("Dock", &"capture_radius", Vector3(6.5, 0, 0), 0.5)
	await _check_drag("Pouch", &"capture_radius", Vector3(6.4, 0, -2), 0.4)
	await _check_drag("Ray", &"trace_distance", Vector3(0, 0, -2), 2.0)
	await _check_drag("Bar/Right", &"radius", Vector3(-1, 0, 2), 0.001)
	at("Bar/Right").rotation.x = PI / 2.0
	at("Bar/Right").shaft_length = 0.2
	await _check_drag("Bar/Right", &"shaft_length", Vector3(0.2, 0, 2.4), 0.8, 1)
	await _check_drag("Axe/Edge", &"edge_start", Vector3(0.5, 0, 3), Vector3(0.5, 0, -1))

	var gizmo := gizmo_of(at("Dock"))
	gizmo._set_handle(0, false, _camera, _camera.unproject_position(Vector3(7, 0, 0)))
	gizmo._commit_handle(0, false, 0.12, true)
	check("a cancelled drag changes nothing", at("Dock").capture_radius == 0.12)
	await close()


func _check_drag(
	path: String, property: StringName, to: Vector3, expected: Variant, knob := 0
) -> void:
	var node := at(path)
	await select(node)
	var gizmo := gizmo_of(node)
	var before: Variant = gizmo._get_handle_value(knob, false)
	gizmo._set_handle(knob, false, _camera, _camera.unproject_position(to))
	gizmo._commit_handle(knob, false, before, false)
	check("a drag sets %s" % property, str(node.get(property)) == str(expected))
	await undo()
	check("undo restores %s" % property, node.get(property) == before and before != expected)
