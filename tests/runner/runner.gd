extends Node
## Runs the tests, prints each failure and a line for each file, and exits with 1 if any failed.
##
## [codeblock lang=text]
## godot --headless --fixed-fps 60 --path tests -- [--filter=TEXT] [--suite=NAME] [--verbose]
## [/codeblock]
## [TestCatalog] lists the suites, and [TestCase] tells how to write a test.

const USAGE := "Usage: -- [--filter=TEXT] [--suite=NAME] [--verbose]"

var _errors := ErrorLog.new()
var _watchdog := Watchdog.new()
var _verbose := false
var _passed := 0
var _failed := PackedStringArray()


func _ready() -> void:
	OS.add_logger(_errors)
	_watchdog.start()
	await get_tree().process_frame
	await _run(OS.get_cmdline_user_args())
	_watchdog.stop()
	OS.remove_logger(_errors)

	for title in _failed:
		print("failed: ", title)
	print("%d passed, %d failed" % [_passed, _failed.size()])
	get_tree().quit(0 if _failed.is_empty() else 1)


func _process(_delta: float) -> void:
	_watchdog.feed()


func _run(arguments: PackedStringArray) -> void:
	var options := {"--filter": "", "--suite": "default"}
	for argument in arguments:
		if argument == "--verbose":
			_verbose = true
			continue
		var parts := argument.split("=", true, 1)
		if parts.size() != 2 or parts[0] not in options:
			_report("arguments", ["Unknown argument %s" % argument, USAGE])
			return
		options[parts[0]] = parts[1]

	for path in TestCatalog.find_files(options["--suite"]):
		await _run_file(path, options["--filter"])
	if _passed == 0 and _failed.is_empty():
		print("No test matches ", " ".join(arguments))


func _run_file(path: String, filter: String) -> void:
	var entries := TestCatalog.load_tests(path)
	var problems := _errors.take()
	if entries.is_empty():
		problems.append("The file does not compile, does not extend TestCase, or has no tests.")
	if not problems.is_empty():
		_report(path, problems)
		return

	var chosen := entries.filter(func(entry): return not filter or entry.title.containsn(filter))
	var started := Time.get_ticks_msec()
	var passed_before := _passed
	for entry: TestCatalog.Entry in chosen:
		var run := TestRun.new(entry, self, _errors, _watchdog)
		_report(entry.title, await run.execute())
	if not chosen.is_empty():
		var duration := (Time.get_ticks_msec() - started) / 1000.0
		var numbers := [_passed - passed_before, chosen.size(), duration]
		print(path.trim_prefix("res://").rpad(40), "%3d of %3d in %4.1f s" % numbers)


func _report(title: String, problems: PackedStringArray) -> void:
	if problems.is_empty():
		_passed += 1
		if _verbose:
			print("ok    ", title)
		return
	_failed.append(title)
	print("FAIL  ", title)
	for problem in problems:
		print(problem.indent("        "))
