@tool
extends RefCounted
## Counts checks, and prints the line that closes a run.

var _passed := 0
var _failed := 0


func check(claim: String, holds: bool) -> void:
	print("ok    " if holds else "FAIL  ", claim)
	if holds:
		_passed += 1
	else:
		_failed += 1


## Returns the exit code.
func close() -> int:
	print("%d passed, %d failed" % [_passed, _failed])
	return signi(_failed)
