extends RefCounted
## The addon's files that games refer to.

const Catalog := preload("catalog.gd")

const THEME := Catalog.ADDON + "/ui/default_theme.tres"


static func list_profiles() -> Array:
	return _list("profiles", "tres")


static func list_scenes() -> Array:
	return _list("scenes", "tscn")


static func _list(folder: String, extension: String) -> Array:
	var path := Catalog.ADDON.path_join(folder)
	var files := Array(DirAccess.get_files_at(path))
	files.sort()
	return files.filter(func(file): return file.get_extension() == extension).map(path.path_join)
