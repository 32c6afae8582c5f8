extends Logger
## Collects logged errors, none of which would change Godot's exit code by itself.

var _messages: PackedStringArray = []
# Godot logs from any thread.
var _mutex := Mutex.new()


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_WARNING:
		return
	_mutex.lock()
	_messages.append(rationale if rationale else code)
	_mutex.unlock()


func get_messages() -> PackedStringArray:
	_mutex.lock()
	var messages := _messages.duplicate()
	_mutex.unlock()
	return messages
