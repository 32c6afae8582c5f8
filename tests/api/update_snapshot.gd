extends "command.gd"
## Records the public API of the staged addon in [code]snapshot.txt[/code].

const Snapshot := preload("snapshot.gd")


func _run() -> void:
	var lines := Snapshot.describe()
	if _check(not lines.is_empty(), "The API could not be read."):
		_write(Snapshot.PATH, "\n".join(lines) + "\n")
