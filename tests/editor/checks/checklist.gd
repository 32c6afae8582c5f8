@tool
extends Node
## The base of a group of checks that run in the editor.

var passed := 0
var failed := 0


## Override to make the checks. May await.
func run() -> void:
	pass


func check(claim: String, holds: bool) -> void:
	print("%s %s" % ["ok  " if holds else "FAIL", claim])
	if holds:
		passed += 1
	else:
		failed += 1
