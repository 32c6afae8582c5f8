class_name ErrorLog
extends Logger
## Collects engine errors, warnings, script errors and Rust panics, none of which changes Godot's
## exit code.

## Jolt says this when the machine is busy, and then waits for a job to finish.
const BUSY_JOLT := "maximum number of jobs"
## A release build of Godot 4.6 fails to disconnect from a node that has sent an RPC when the
## multiplayer peer changes, with or without the addon. It says so then, and at the next RPC.
const STALE_RPC_CACHE: Array[String] = [
	"Signal: 'tree_exited', callable: ''",
	"Signal 'tree_exited' is already connected to given callable ''",
]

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
	if _is_harmless(message):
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


func _is_harmless(message: String) -> bool:
	if BUSY_JOLT in message:
		return true
	return not OS.is_debug_build() and STALE_RPC_CACHE.any(func(text): return text in message)
