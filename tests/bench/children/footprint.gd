extends Benchmark
## Prints the bytes that each resting instance of [code]--scene[/code] takes.

const COUNT := 10_000
const FRAMES_TO_REST := 120


func run() -> void:
	var scene: PackedScene = load(Options.read("scene"))
	var level := BenchLoad.new()
	add_child(level)
	level.add_hand(level.add_pawn(Vector3.ZERO), true)
	# What only the first instance costs is left out.
	level.add_body(scene, Vector3.DOWN * 10.0)
	await frames(FRAMES_TO_REST)
	var before := get_resident_bytes()
	for i in COUNT:
		level.add_body(scene, cell(i, 100, 1.0))
	await frames(FRAMES_TO_REST)
	print((get_resident_bytes() - before) / float(COUNT))
	var expected := level.crates[1] if scene == CRATE else null
	check("only a grabbable crate to be focused", level.hands[0].get_focused_target() == expected)
