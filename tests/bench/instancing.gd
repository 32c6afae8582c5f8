extends Benchmark
## From the first instance to the end of the frames in which the addon sets them up.

const COUNT := 1000
const ROUNDS := 31
const FRAMES := 3


func run() -> void:
	var times := {CRATE: [], PLAIN_CRATE: [], PADDED_CRATE: []}
	for turn in ROUNDS:
		for scene: PackedScene in times:
			times[scene].append(await _time(scene))
	var costs := times.values().map(median)
	var detail := "%.1f µs a crate against %.1f µs, or %.1f µs with an empty Node3D" % costs
	report("Instancing 1,000 crates", costs[0] / costs[1], 1.5, "×", detail)


func _time(scene: PackedScene) -> float:
	var level := BenchLoad.new()
	add_child(level)
	level.add_hand(level.add_pawn(Vector3.ZERO), scene == CRATE)
	await frames(1)
	var start := Time.get_ticks_usec()
	for i in COUNT:
		var crate: Node3D = scene.instantiate()
		crate.name = str(i)
		crate.position = cell(i, 30, 1.0)
		level.add_child(crate)
	await frames(FRAMES)
	var time := Time.get_ticks_usec() - start
	if scene == CRATE:
		check("a crate to be focused", level.hands[0].get_focused_target() == level.get_node("0"))
	level.free()
	await frames(2)
	return time / float(COUNT)
