@tool
extends "checklist.gd"
## Opens and saves scenes with each gizmo and inspector at work, and checks that nothing changes.

const OWN_SCENES: Array[String] = ["res://workshop.tscn", "res://gallery.tscn"]
const TICKS_OPEN := 5


func run() -> void:
	for scene in OWN_SCENES + list_scenes(ADDON + "scenes"):
		await check_scene(scene)


func list_scenes(folder: String) -> Array[String]:
	var scenes: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "tscn":
			scenes.append(folder.path_join(file))
	return scenes


func check_scene(scene: String) -> void:
	var authored := _read(scene)
	await open(scene)
	await select(root)
	for tick in TICKS_OPEN:
		await get_tree().physics_frame
	check("opening %s edits nothing" % scene.get_file(), not history().has_undo())
	save()
	await close()
	var saved := _read(scene)
	var differs := func(key: String) -> bool: return saved.get(key) != authored.get(key)
	var changed := saved.merged(authored).keys().filter(differs)
	check("saving it changes nothing %s" % [changed], changed.is_empty())


## Each node and each property that the file sets. The text would differ in its ids and its order.
func _read(file: String) -> Dictionary:
	var scene: PackedScene = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE)
	var state := scene.get_state()
	var entries := {"connections": str(state.get_connection_count())}
	for node in state.get_node_count():
		var path := state.get_node_path(node)
		entries[str(path)] = str(state.get_node_type(node), state.get_node_groups(node))
		for index in state.get_node_property_count(node):
			var key := "%s:%s" % [path, state.get_node_property_name(node, index)]
			entries[key] = _describe(state.get_node_property_value(node, index))
	return entries


func _describe(value: Variant) -> String:
	if value is Array:
		return str(value.map(_describe))
	if value is Dictionary:
		return _describe(value.keys()) + _describe(value.values())
	if value is not Resource:
		return str(value)
	if not value.is_built_in():
		return value.resource_path
	var fields := {}
	for property: Dictionary in value.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			fields[property.name] = _describe(value.get(property.name))
	return str(fields)
