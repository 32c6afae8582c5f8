extends SceneTree
## Loads every script of the project, which makes Godot log what its analyzer finds.
## Unlike [code]--check-only[/code], this knows the autoloads and takes one process for all.

var _passed := 0
var _failed := 0


func _initialize() -> void:
	_load_scripts_in("res://")
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed > 0 else 0)


func _load_scripts_in(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var script: GDScript = load(folder.path_join(file))
			if script != null and (script.can_instantiate() or script.is_abstract()):
				_passed += 1
			else:
				_failed += 1
	for child in DirAccess.get_directories_at(folder):
		_load_scripts_in(folder.path_join(child))
