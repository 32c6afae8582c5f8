extends RefCounted
## Another process of this game, which runs one frame for each of ours while we wait.
##
## So the two never compete for a processor, and exchange the same packets however busy it is.
## It is ended with this object, and quits by itself if this process dies.

const Options := preload("options.gd")

## What it printed before its first frame.
var greeting: String

var _pid: int
var _pipe: FileAccess
## Open so that the child may write to it.
var _errors: FileAccess


## The child's side: runs a frame for each [method step], and returns when no more will come.
static func follow(tree: SceneTree, own_greeting := "ready") -> void:
	# Nobody reads them, and a full pipe would block both processes.
	Engine.print_error_messages = false
	print(own_greeting)
	while OS.read_string_from_stdin(16):
		await tree.process_frame
		print("done")


func _init(script: String, options: Dictionary) -> void:
	var child := OS.execute_with_pipe(OS.get_executable_path(), Options.for_child(script, options))
	_pid = child.pid
	_pipe = child.stdio
	_errors = child.stderr
	greeting = _pipe.get_line()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and OS.is_process_running(_pid):
		OS.kill(_pid)


func step() -> void:
	_pipe.store_line("step")
	if _pipe.get_line() != "done":
		push_error("The other process has stopped.")
