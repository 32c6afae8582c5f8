@tool
extends "checklist.gd"
## Opens and saves a scene with a filled dock and a handle, and checks that nothing has changed.

const SCENE := "res://workshop.tscn"
const SAVED := "res://workshop_saved.tscn"
const NODES: Array[String] = ["Dock", "Part", "Part/Manipulation", "Drawer"]
const TICKS_OPEN := 20


func run() -> void:
	var authored := _read(SCENE)
	EditorInterface.open_scene_from_path(SCENE)
	for tick in TICKS_OPEN:
		await get_tree().physics_frame
	EditorInterface.save_scene_as(SAVED, false)
	var saved := _read(SAVED)
	for path in NODES:
		check("saving leaves %s as it was authored" % path, saved.get(path) == authored[path])
	check("saving adds no node", saved.size() == authored.size())


## The properties that the scene file sets, for each of its nodes.
func _read(file: String) -> Dictionary:
	var scene: PackedScene = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE)
	var state := scene.get_state()
	var nodes := {}
	for node in state.get_node_count():
		var properties := {}
		for index in state.get_node_property_count(node):
			var value: Variant = state.get_node_property_value(node, index)
			properties[state.get_node_property_name(node, index)] = var_to_str(value)
		nodes[str(state.get_node_path(node)).trim_prefix("./")] = properties
	return nodes
