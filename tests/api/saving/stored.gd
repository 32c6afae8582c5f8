extends RefCounted
## Lists what a scene or a resource stores, a line for each value.

const Notation := preload("../model/notation.gd")


## Only the properties that the addon adds to the engine's class.
static func list_properties(object: Object) -> Array[Dictionary]:
	var engines := object.get_class()
	while ClassDB.class_get_api_type(engines) != ClassDB.API_CORE:
		engines = ClassDB.get_parent_class(engines)
	var inherited := ClassDB.class_get_property_list(engines).map(func(info): return info.name)
	inherited.append("script")
	var infos := object.get_property_list().filter(
		func(info): return info.usage & PROPERTY_USAGE_STORAGE and info.name not in inherited
	)
	return infos


static func class_of(object: Object) -> String:
	var script: Script = object.get_script()
	return str(script.get_global_name()) if script else object.get_class()


static func describe_file(path: String) -> PackedStringArray:
	var loaded := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	if loaded is not PackedScene:
		return describe(loaded, path.get_file())
	var root: Node = loaded.instantiate()
	var lines := describe(root, path.get_file())
	root.free()
	return lines


static func describe(content: Object, label: String) -> PackedStringArray:
	if content is not Node:
		return _describe_value(content, label)
	var lines := PackedStringArray()
	for node: Node in content.get_children():
		lines += _describe_object(node, "%s/%s" % [label, node.name])
	return lines


static func _describe_object(object: Object, label: String) -> PackedStringArray:
	var lines := PackedStringArray(["%s is %s" % [label, class_of(object)]])
	for info in list_properties(object):
		lines += _describe_value(object.get(info.name), "%s.%s" % [label, info.name])
	return lines


static func _describe_value(value: Variant, label: String) -> PackedStringArray:
	if value is Resource:
		return _describe_object(value, label)
	if value is Node:
		return ["%s is the node %s" % [label, value.name]]
	if value is Array and not value.is_empty():
		var lines := PackedStringArray()
		for index: int in value.size():
			lines += _describe_value(value[index], "%s[%d]" % [label, index])
		return lines
	return ["%s = %s" % [label, Notation.of_value(value)]]
