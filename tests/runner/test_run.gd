class_name TestRun
extends RefCounted
## Runs one test and says what went wrong: failed checks, errors, time-outs and leaks.

var _entry: TestCatalog.Entry
var _parent: Node
var _errors: ErrorLog
var _watchdog: Watchdog
var _playing := false


func _init(entry: TestCatalog.Entry, parent: Node, errors: ErrorLog, watchdog: Watchdog) -> void:
	_entry = entry
	_parent = parent
	_errors = errors
	_watchdog = watchdog


## Returns the problems found, which are none if the test passed.
func execute() -> PackedStringArray:
	var leaked := 0
	# The engine makes some objects on first use and keeps them. Only a leak grows every time.
	for attempt in 3:
		var before := _count_objects()
		var problems := await _attempt()
		await _parent.get_tree().process_frame
		leaked = _count_objects() - before
		if leaked <= 0 or not problems.is_empty():
			return problems
	return ["Leaked %d object(s)." % leaked]


func _attempt() -> PackedStringArray:
	var tree := _parent.get_tree()
	var known_orphans := Node.get_orphan_node_ids()
	var test := _entry.instantiate()
	var verdict := test.verdict
	_watchdog.watch(_entry.title, test.stall_limit)
	_parent.add_child(test)

	_play(test)
	var elapsed := 0.0
	while _playing and elapsed < test.time_limit:
		await tree.process_frame
		elapsed += _parent.get_process_delta_time()
	if _playing:
		verdict.fail("Timed out after %s s of game time." % test.time_limit)

	# Freeing the test also abandons whatever it still awaits.
	await tree.process_frame
	test.after_each()
	test.free()
	await tree.process_frame

	for id in Node.get_orphan_node_ids():
		if id not in known_orphans:
			verdict.fail("Left the orphan node %s." % instance_from_id(id))
	return verdict.conclude(_errors.take())


func _play(test: TestCase) -> void:
	_playing = true
	@warning_ignore("redundant_await")
	await test.before_each()
	await test.call(_entry.method)
	_playing = false


func _count_objects() -> int:
	return int(Performance.get_monitor(Performance.OBJECT_COUNT))
