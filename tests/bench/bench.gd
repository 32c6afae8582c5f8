extends Node
## Runs the benchmark that [code]--bench=NAME[/code] names. Each is given a process of its own.
##
## A missed goal is printed, and fails nothing. Work that was not done does, and so does an error.
## [code]--row=TEXT[/code] keeps the rows with that in their titles. [code]--profile[/code] runs
## only the addon's side of a row, for long enough to profile it.

## A release build of Godot 4.6 fails to disconnect these when any [Container] is freed.
const CONTAINER_SIGNALS: Array[String] = ["size_flags_changed", "visibility_changed"]


func _ready() -> void:
	var errors := ErrorLog.new()
	OS.add_logger(errors)
	await get_tree().process_frame
	var benchmark: Benchmark = load("res://bench/%s.gd" % Benchmark.Options.read("bench")).new()
	add_child(benchmark)
	@warning_ignore("redundant_await")
	await benchmark.run()
	benchmark.check("a row to be measured", benchmark.passed + benchmark.failed > 0)
	var logged := Array(errors.take()).filter(func(error): return not _is_godots_own(error))
	benchmark.check("no errors, but %s" % [logged.slice(0, 3)], logged.is_empty())
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [benchmark.passed, benchmark.failed])
	get_tree().quit(signi(benchmark.failed))


func _is_godots_own(error: String) -> bool:
	return CONTAINER_SIGNALS.any(func(word): return "Signal: '%s', callable: ''" % word in error)
