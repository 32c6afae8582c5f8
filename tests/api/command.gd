extends SceneTree
## The base of a script for [code]--script[/code]. It ends as the test runner does, with a tally
## and an exit code, and any logged error fails it.

var _passed := 0
var _failed := 0


func _initialize() -> void:
	var errors := ErrorLog.new()
	OS.add_logger(errors)
	_run()
	OS.remove_logger(errors)
	_failed += errors.take().size()
	print("%d passed, %d failed" % [_passed, _failed])
	quit(0 if _failed == 0 else 1)


func _run() -> void:
	pass


func _check(passed: bool, complaint: String) -> bool:
	if passed:
		_passed += 1
	else:
		_failed += 1
		print("FAIL  ", complaint)
	return passed


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	_check(file != null and file.store_string(text), "%s cannot be written." % path)
