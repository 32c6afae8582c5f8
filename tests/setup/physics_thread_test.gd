extends TestCase
## Physics on a thread of its own, which a feature tag turns on in a new process.

const FEATURES := "GODOT_EDITOR_CUSTOM_FEATURES"


func _init():
	stall_limit = 180.0


func test_docks_strikes_and_searches_work_with_no_error():
	for filter in [
		"it_seats_a_part_once", "a_swing_reads_true_over_a_bad_link", "reach_round: a_jar"
	]:
		var arguments = ["--headless", "--fixed-fps", "60"]
		arguments += [
			"--path", ProjectSettings.globalize_path("res://"), "--", "--filter=" + filter
		]
		var output = []
		OS.set_environment(FEATURES, "physics_thread")
		OS.execute(OS.get_executable_path(), arguments, output, true)
		OS.unset_environment(FEATURES)
		expect(" passed, 0 failed" in output[0] and "No test" not in output[0], output[0])
