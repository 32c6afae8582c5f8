@tool
extends "checklist.gd"
## Checks what "Make grabbable" does about the bodies that the importer puts in a model.

const Commands := preload(ADDON + "editor/setup/commands.gd")


func run() -> void:
	var solid := await _import("Chair-col")
	var loose := await _import("Ball-rigid")
	await open("res://props.tscn")
	var original := save()
	var body := _add(root, RigidBody3D.new())
	_add(body, solid)
	var part: ManipulationNode = _add(body, ManipulationNode.new())
	check("a static body in an item is warned of", "Make grabbable" in part.validate_setup())
	var messages := Commands.make_grabbable([body])
	check("the command says what it has mended", messages.size() == 1 and "no layer" in messages[0])
	check("the setup is then valid", part.validate_setup() == "")
	check("the item has one ManipulationNode and a collider", body.get_child_count() == 3)
	check("the scene stores the change", save().count("collision_layer = 0") == 1)
	await undo()
	check("undo brings the warning back", "Make grabbable" in part.validate_setup())
	body.free()

	_add(root, loose)
	for node: Node in [loose, loose.find_children("*", "RigidBody3D")[0]]:
		messages = Commands.make_grabbable([node])
		check("a model with a rigid body is to be inherited", "New Inherited Scene" in messages[0])
	loose.free()
	check("the scene is as it was", save() == original)
	await close()


func _add(parent: Node, node: Node) -> Node:
	parent.add_child(node, true)
	node.owner = root
	return node


func _import(mesh_name: String) -> Node:
	var path := "res://%s.gltf" % mesh_name.get_slice("-", 0).to_lower()
	var corners := PackedVector3Array([Vector3.ZERO, Vector3.RIGHT, Vector3.ONE]).to_byte_array()
	var data := "data:application/octet-stream;base64," + Marshalls.raw_to_base64(corners)
	var model := {
		asset = {version = "2.0"},
		scene = 0,
		scenes = [{nodes = [0]}],
		nodes = [{name = mesh_name, mesh = 0}],
		meshes = [{primitives = [{attributes = {POSITION = 0}}]}],
		accessors = [{bufferView = 0, componentType = 5126, count = 3, type = "VEC3"}],
		bufferViews = [{buffer = 0, byteLength = corners.size()}],
		buffers = [{byteLength = corners.size(), uri = data}],
	}
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(model))
	EditorInterface.get_resource_filesystem().update_file(path)
	EditorInterface.get_resource_filesystem().reimport_files([path])
	await frames()
	return (load(path) as PackedScene).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
