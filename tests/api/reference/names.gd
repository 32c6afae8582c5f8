extends RefCounted
## Checks the names of ours in a page of tables, such as [code]docs/unreal.md[/code].
##
## It reads the code spans of headings and of every column but the first. Each must be a class,
## a [code]Class.member[/code], a member of a class that its row or its heading names, a project
## setting, or a file of the addon.

const ApiClass := preload("../model/api_class.gd")
const Catalog := preload("../model/catalog.gd")


static func find_unknown(page: String, classes: Dictionary[String, ApiClass]) -> PackedStringArray:
	var unknown := PackedStringArray()
	var in_heading := []
	for line in page.split("\n"):
		var names := []
		if line.begins_with("#"):
			names = _find_code(line)
			in_heading = names
		elif line.begins_with("|"):
			names = _find_code(line.split("|", true, 2)[-1])
		var owners := (in_heading + names).map(func(name): return name.get_slice(".", 0))
		for name: String in names:
			if not _is_known(name, owners, classes):
				unknown.append(name)
	return unknown


static func _find_code(text: String) -> Array:
	var spans := RegEx.create_from_string("`([^`]+)`").search_all(text)
	return spans.map(func(span): return span.get_string(1).get_slice("(", 0))


static func _is_known(name: String, owners: Array, classes: Dictionary[String, ApiClass]) -> bool:
	if "/" in name:
		return (
			ProjectSettings.has_setting(name) or FileAccess.file_exists(Catalog.ADDON + "/" + name)
		)
	if name in classes or ClassDB.class_exists(name):
		return true
	if "." in name:
		return _has_member(name.get_slice(".", 0), name.get_slice(".", 1), classes)
	return owners.any(func(owner): return _has_member(owner, name, classes))


static func _has_member(owner: String, name: String, classes: Dictionary[String, ApiClass]) -> bool:
	if owner in classes:
		return classes[owner].find(name) != null or _has_member(classes[owner].base, name, classes)
	if not ClassDB.class_exists(owner):
		return false
	var infos := ClassDB.class_get_property_list(owner) + ClassDB.class_get_method_list(owner)
	return infos.any(func(info): return info.name == name)
