extends Node
## Starts a tour if the command line names one after [code]--[/code], as in [code]-- --tour[/code].
##
## It names no other class of the demo, so it can still fail the run when those do not compile.

const ErrorLog := preload("error_log.gd")
const TOURS: Dictionary[String, String] = {
	"--tour": "res://tour/tour.gd",
	"--openxr-tour": "res://tour/openxr/openxr_tour.gd",
}

var _errors: ErrorLog
var _script_path := ""


# This early, so that errors in loading the main scene count too.
func _init() -> void:
	for argument in OS.get_cmdline_user_args():
		_script_path = TOURS.get(argument, _script_path)
	if _script_path:
		_errors = ErrorLog.new()
		OS.add_logger(_errors)


func _ready() -> void:
	if not _errors:
		return
	var tour := load(_script_path) as GDScript
	if ClassDB.class_exists(&"InteractorNode") and tour and tour.can_instantiate():
		var runner: Node = tour.new(_errors)
		add_child(runner)
		return
	print("FAIL  The demo did not load. `cargo xtask demo` builds the addon and imports it.")
	print("0 passed, 1 failed")
	get_tree().quit(1)


func _exit_tree() -> void:
	if _errors:
		OS.remove_logger(_errors)
