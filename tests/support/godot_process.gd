class_name GodotProcess
extends RefCounted
## Another headless Godot that plays a scene of this project in real time, and prints lines of JSON.
## It is ended with this object, if it has not quit by then.

const POLL_MSEC := 10

var _pid: int
var _stdout: FileAccess
var _stderr: FileAccess
var _unread := ""


func _init(scene: String, arguments := []) -> void:
	var project := ProjectSettings.globalize_path("res://")
	var command := ["--headless", "--path", project, scene, "--"] + arguments
	var process := OS.execute_with_pipe(OS.get_executable_path(), command, false)
	_pid = process.pid
	_stdout = process.stdio
	_stderr = process.stderr


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and OS.is_process_running(_pid):
		OS.kill(_pid)


## Blocks until the next JSON object. Returns an empty one if none comes in [param limit] seconds.
func read(limit := 40.0) -> Dictionary:
	var deadline := Time.get_ticks_msec() + limit * 1000.0
	var running := true
	while running and Time.get_ticks_msec() < deadline:
		running = OS.is_process_running(_pid)
		_unread += _drain(_stdout)
		printraw(_drain(_stderr))
		while "\n" in _unread:
			var line := _unread.get_slice("\n", 0)
			_unread = _unread.substr(line.length() + 1)
			if line.begins_with("{"):
				return JSON.parse_string(line)
		OS.delay_msec(POLL_MSEC)
	return {}


func _drain(pipe: FileAccess) -> String:
	return pipe.get_buffer(1 << 16).get_string_from_utf8()
