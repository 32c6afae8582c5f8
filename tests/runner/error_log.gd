class_name ErrorLog
extends Logger
## Collects engine errors, warnings, script errors and Rust panics, none of which changes Godot's
## exit code.

## Jolt says this when the machine is busy, and then waits for a job to finish.
const HARMLESS := "maximum number of jobs"

var _messages := PackedStringArray()
var _mutex := Mutex.new()


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var message := code if rationale.is_empty() else rationale
	if HARMLESS in message:
		return
	_mutex.lock()
	_messages.append("%s (%s:%d)" % [message, file.get_file(), line])
	_mutex.unlock()


## Returns what was logged since the last call.
func take() -> PackedStringArray:
	_mutex.lock()
	var messages := _messages
	_messages = PackedStringArray()
	_mutex.unlock()
	return messages
