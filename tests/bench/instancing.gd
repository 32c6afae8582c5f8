extends Benchmark
## From the first instance to the end of the frames in which the addon sets them up.

const TITLE := "Instancing 1,000 crates"
const LIMIT := 2.5
const COUNT := 1000
const ROUNDS := 21
const FRAMES := 3


func run() -> void:
	if EngineCalls.are_counted():
		# What only the first instances cost is left out.
		await _play(CRATE, _time)
		await _play(CRATE, _count_calls)
	elif Options.has("profile"):
		var end := Time.get_ticks_msec() + PROFILE_MSEC
		while Time.get_ticks_msec() < end:
			await _play(CRATE, _time)
	else:
		await _compare()


func _compare() -> void:
	var times := {CRATE: [], PLAIN_CRATE: [], PADDED_CRATE: []}
	for turn in ROUNDS:
		for scene: PackedScene in times:
			times[scene].append(await _play(scene, _time))
	report_ratio(TITLE, LIMIT, times[CRATE], times[PLAIN_CRATE])
	print("  With an empty Node3D in place of ours: %.1f µs" % median(times[PADDED_CRATE]))


## Gives [param measure] the work to do, and returns what it makes of that.
func _play(scene: PackedScene, measure: Callable) -> Variant:
	var level := BenchLoad.new()
	add_child(level)
	level.add_hand(level.add_pawn(Vector3.ZERO), scene == CRATE)
	await frames(1)
	var result: Variant = await measure.call(_fill.bind(level, scene))
	if scene == CRATE:
		check("a crate to be focused", level.hands[0].get_focused_target() == level.get_node("0"))
	level.free()
	await frames(2)
	return result


func _fill(level: BenchLoad, scene: PackedScene) -> void:
	for i in COUNT:
		var crate: Node3D = scene.instantiate()
		crate.name = str(i)
		crate.position = cell(i, 30, 1.0)
		level.add_child(crate)
	await frames(FRAMES)


func _time(work: Callable) -> float:
	var start := ProcessorClock.read()
	await work.call()
	return (ProcessorClock.read() - start) / COUNT


func _count_calls(work: Callable) -> void:
	EngineCalls.reset()
	await work.call()
	var calls := EngineCalls.new(COUNT)
	print("%-44s%.1f engine calls an item" % [TITLE, calls.get_total()])
	calls.list()
