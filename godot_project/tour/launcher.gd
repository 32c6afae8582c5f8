extends Node
## Starts the tour if the command line ends in [code]-- --tour[/code].
##
## It names no other class of the demo, so it can still fail the run when those do not compile.

const ErrorLog := preload("error_log.gd")

var _errors: ErrorLog


# This early, so that errors in loading the main scene count too.
func _init() -> void:
	if "--tour" in OS.get_cmdline_user_args():
		_errors = ErrorLog.new()
		OS.add_logger(_errors)


func _ready() -> void:
	if not _errors:
		return
	var tour := load("res://tour/tour.gd") as GDScript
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
