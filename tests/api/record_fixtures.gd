extends "command.gd"
## Saves scenes and profiles as this version does, in [code]fixtures/VERSION[/code], with a list of
## their values and a list of the addon's files that games refer to.

const Catalog := preload("model/catalog.gd")
const Filler := preload("saving/filler.gd")
const ReadyMade := preload("model/ready_made.gd")
const Stored := preload("saving/stored.gd")

var _classes := Catalog.load_classes()
var _folder: String
var _values := PackedStringArray()


func _run() -> void:
	var plugin := ConfigFile.new()
	plugin.load(Catalog.ADDON.path_join("plugin.cfg"))
	_folder = "res://api/fixtures/" + plugin.get_value("plugin", "version")
	var complaint := "%s is there already. Raise the version in plugin.cfg first." % _folder
	if not _check(not DirAccess.dir_exists_absolute(_folder), complaint):
		return
	DirAccess.make_dir_recursive_absolute(_folder)
	_save_every_class()
	for path in ReadyMade.list_profiles():
		_save(load(path).duplicate(), path.get_file())
	_write(_folder.path_join("values.txt"), "\n".join(_values) + "\n")
	_write(_folder.path_join("files.txt"), "\n".join(_list_files()) + "\n")


func _save_every_class() -> void:
	var filler := Filler.new(_classes)
	for name in _classes:
		var sample := _classes[name].instantiate()
		if sample is Resource:
			_save(filler.make(name), name.to_snake_case() + ".tres")
		elif sample is Node:
			sample.free()
			filler.make(name)
	_save(filler.root, "every_node.tscn")
	filler.root.free()


# The values are those in memory, so that one that is lost in saving fails the test too.
func _save(content: Object, file: String) -> void:
	_values += Stored.describe(content, file)
	var resource := content as Resource
	if content is Node:
		resource = PackedScene.new()
		resource.pack(content)
	_check(ResourceSaver.save(resource, _folder.path_join(file)) == OK, file + " cannot be saved.")


func _list_files() -> Array:
	var paths := ReadyMade.list_profiles() + ReadyMade.list_scenes() + [ReadyMade.THEME]
	for owner in _classes.values():
		if owner.script_path and not owner.is_inner():
			paths.append(owner.script_path)
	paths.sort()
	return paths.map(_with_uid)


func _with_uid(path: String) -> String:
	var uid := ResourceUID.path_to_uid(path)
	return path if uid == path else "%s %s" % [path, uid]
