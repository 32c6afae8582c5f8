extends Node
## Runs the benchmark that [code]--bench=NAME[/code] names. Each is given a process of its own.
##
## A missed goal is printed, and fails nothing. Work that was not done does, and so does an error.

const OPTION := "--bench="


func _ready() -> void:
	var errors := ErrorLog.new()
	OS.add_logger(errors)
	await get_tree().process_frame
	var wanted := Array(OS.get_cmdline_user_args()).filter(func(it): return it.begins_with(OPTION))
	var benchmark: Benchmark = load("res://bench/%s.gd" % wanted[0].trim_prefix(OPTION)).new()
	add_child(benchmark)
	@warning_ignore("redundant_await")
	await benchmark.run()
	var logged := errors.take()
	benchmark.check("no errors, but %s" % [logged.slice(0, 3)], logged.is_empty())
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [benchmark.passed, benchmark.failed])
	get_tree().quit(signi(benchmark.failed))
