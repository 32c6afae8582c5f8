class_name Verdict
extends RefCounted
## What one test has checked, and which engine errors it has announced.

const MAX_PROBLEMS := 12

## Each entry stands for exactly one error, and lists the texts that it must contain.
var expected_errors: Array[Array] = []
## How many more errors may contain each of these texts.
var tolerated_errors: Dictionary[String, int] = {}

var _checks := 0
var _problems := PackedStringArray()


func has_failed() -> bool:
	return not _problems.is_empty()


func check(passed: bool, complaint: String) -> bool:
	_checks += 1
	if not passed:
		fail(_find_test_line() + complaint)
	return passed


func fail(problem: String) -> void:
	if problem not in _problems:
		_problems.append(problem)


## Weighs the [param errors] that were logged during the test, and returns all of its problems.
func conclude(errors: PackedStringArray) -> PackedStringArray:
	var awaited := expected_errors.duplicate()
	for error in errors:
		var index := awaited.find_custom(func(texts: Array): return _has_all(error, texts))
		if error.contains("[panic"):
			fail("Panic: " + error)
		elif index >= 0:
			awaited.remove_at(index)
		elif not _tolerate(error):
			fail("Unexpected error: " + error)
	for texts: Array in awaited:
		fail("Missing error with %s." % [texts])
	if _checks == 0 and expected_errors.is_empty() and _problems.is_empty():
		fail("The test checks nothing.")
	return _problems.slice(0, MAX_PROBLEMS)


func _has_all(error: String, texts: Array) -> bool:
	return texts.all(func(text: Variant): return str(text) in error)


func _tolerate(error: String) -> bool:
	for text in tolerated_errors:
		if text in error and tolerated_errors[text] > 0:
			tolerated_errors[text] -= 1
			return true
	return false


func _find_test_line() -> String:
	for trace in Engine.capture_script_backtraces():
		for frame in trace.get_frame_count():
			var file := trace.get_frame_file(frame)
			if file.ends_with("_test.gd"):
				return "%s:%d: " % [file.get_file(), trace.get_frame_line(frame)]
	return ""
