extends Benchmark
## What a [ManipulationNode] adds to a resting crate. Nothing is freed, so nothing is reused.

const COUNT := 10_000
const FRAMES_TO_REST := 120


func run() -> void:
	if get_resident_bytes() == 0:
		print("Memory is measured on Linux only.")
		return
	var level := BenchLoad.new()
	add_child(level)
	level.add_hand(level.add_pawn(Vector3.ZERO), true)
	var sizes := []
	# The first batch takes up what the engine has set aside.
	for scene: PackedScene in [CRATE, CRATE, PLAIN_CRATE, PADDED_CRATE]:
		var before := get_resident_bytes()
		for i in COUNT:
			level.add_body(scene, cell(level.crates.size(), 200, 1.0))
		await frames(FRAMES_TO_REST)
		sizes.append((get_resident_bytes() - before) / 1000.0 / COUNT)
	check("a crate to be focused", level.hands[0].get_focused_target() == level.crates[0])
	var detail := (
		"%.2f kB a crate against %.2f kB, or %.2f kB with an empty Node3D" % sizes.slice(1)
	)
	report("Memory added to a resting item", sizes[1] - sizes[2], 2.0, " kB", detail)
