extends TestCase
## Tests that are wrong on purpose, one way each. The runner's own test runs them.


func _init():
	time_limit = 1.0


func test_sound():
	await seconds(0.5)
	expect_error("announced", "error")
	push_error("An announced error")


func test_failed_check():
	await frames()
	expect_eq(1 + 1, 3)


func test_not_a_number():
	expect_near(Vector3(NAN, 0, 0), Vector3.ZERO)


func test_no_check():
	await frames()


func test_engine_error():
	expect_eq(get_node("Nowhere"), null)


func test_warning():
	push_warning("A warning")
	expect(true)


func test_script_error():
	expect(true)
	await frames()
	get_node_or_null("Nowhere").get_parent()


func test_panic():
	tolerate_error("bound")
	push_error("[panic src/lib.rs:1] already bound")
	expect(true)


func test_missing_error():
	expect_error("never logged")


func test_repeated_error():
	expect_error("Again")
	push_error("Again")
	push_error("Again")


func test_endless_wait():
	expect(true)
	await renamed


func test_unmet_condition():
	await until(func(): return false, 0.1)


func test_orphan():
	expect(Node.new() != null)


func test_reference_cycle():
	var knot := RefCounted.new()
	knot.set_meta("itself", knot)
	expect(true)
