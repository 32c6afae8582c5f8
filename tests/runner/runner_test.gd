extends TestCase
## A runner that misses a fault makes every other test worthless, so it is run on known faults.

const COMPLAINTS := {
	"failed_check": "faults_test.gd:17: value: 2, expected 3",
	"not_a_number": "nan",
	"no_check": "checks nothing",
	"engine_error": "Unexpected error: Node not found",
	"warning": "Unexpected error: A warning",
	"script_error": "Unexpected error: Cannot call method",
	"panic": "Panic:",
	"missing_error": "Missing error",
	"repeated_error": "Unexpected error: Again",
	"endless_wait": "Timed out",
	"unmet_condition": "within 0.1 s",
	"orphan": "orphan node",
	"reference_cycle": "Leaked 1 object",
}
const STALLING_TEST := """extends TestCase
func _init(): stall_limit = 0.2
func test_stall(): OS.delay_msec(20_000)
"""

var _output := ""


func test_every_kind_of_fault_fails_its_test_and_no_other():
	expect_eq(_run(["--suite=runner/specimens"]), 1, "exit code")
	for fault in COMPLAINTS:
		var report = _output.get_slice("FAIL  runner/specimens/faults: %s\n" % fault, 1)
		expect(COMPLAINTS[fault] in report.get_slice("\n", 0), "a complaint about " + fault)
	expect("\n1 passed, %d failed" % COMPLAINTS.size() in _output, "the closing line")


func test_a_filter_selects_by_name():
	expect_eq(_run(["--suite=runner/specimens", "--filter=sound"]), 0, "exit code")
	expect("\n1 passed, 0 failed" in _output, "the closing line")


func test_selecting_nothing_says_so():
	expect_eq(_run(["--suite=runner/specimens", "--filter=no such test"]), 0, "exit code")
	expect("No test matches" in _output and "\n0 passed, 0 failed" in _output, "an empty tally")


func test_an_unknown_argument_fails():
	expect_eq(_run(["--fliter=sound"]), 1, "exit code")
	expect("Usage" in _output, "the usage")


func test_a_file_that_does_not_compile_fails():
	expect_eq(_run_source("extends TestCase\nfunc test_broken(:\n"), 1, "exit code")
	expect("does not compile" in _output, "a complaint")


func test_a_stalled_frame_ends_the_run():
	expect(_run_source(STALLING_TEST) != 0, "a failing exit code")
	expect("Stalled" in _output, "a complaint")


func _run_source(source):
	var folder = DirAccess.create_temp("runner%d" % OS.get_process_id())
	var path = folder.get_current_dir().path_join("specimen_test.gd")
	FileAccess.open(path, FileAccess.WRITE).store_string(source)
	return _run(["--suite=" + folder.get_current_dir()])


func _run(arguments):
	var project = ProjectSettings.globalize_path("res://")
	var command = ["--headless", "--fixed-fps", "60", "--path", project, "--"] + arguments
	var output = []
	var exit_code = OS.execute(OS.get_executable_path(), command, output, true)
	_output = "".join(output).replace("\r", "")
	return exit_code
