extends Benchmark
## The engine calls of a game that has the addon and none of its nodes.

const LIMIT := 5.0
const WARM_UP_FRAMES := 60
## Long enough for what is done only every few seconds.
const FRAMES := 600


func run() -> void:
	await _count("No node of ours in the scene")
	var level := BenchLoad.new()
	add_child(level)
	level.add_hand(level.add_pawn(Vector3.ZERO), true)
	var crate := level.add_crate(true, Vector3.ZERO)
	EngineCalls.reset()
	await frames(WARM_UP_FRAMES)
	check("a crate to be focused", level.hands[0].get_focused_target() == crate)
	check("the calls for that to be counted", EngineCalls.new(1).get_total() > 0.0)
	level.free()
	await _count("No node of ours left in the scene")


func _count(title: String) -> void:
	await frames(WARM_UP_FRAMES)
	EngineCalls.reset()
	await frames(FRAMES)
	var calls := EngineCalls.new(FRAMES)
	report(title, calls.get_total(), LIMIT, " calls", "engine calls a frame")
	calls.list()
