extends Benchmark
## What a [ManipulationNode] adds to a resting crate.
##
## Each kind of crate is measured in a fresh process, where it cannot fill what another has freed.

const LIMIT := 2.5


func run() -> void:
	if get_resident_bytes() == 0:
		check("Linux, where alone memory is measured", OS.get_name() != "Linux")
		print("Memory is measured on Linux only.")
		return
	var sizes := [CRATE, PLAIN_CRATE, PADDED_CRATE].map(_measure)
	var detail := "%.2f kB a crate against %.2f kB, or %.2f kB with an empty Node3D" % sizes
	report("Memory added to a resting item", sizes[0] - sizes[1], LIMIT, " kB", detail)


func _measure(scene: PackedScene) -> float:
	var output := []
	var arguments := Options.for_child("footprint", {scene = scene.resource_path})
	var code := OS.execute(OS.get_executable_path(), arguments, output)
	var bytes: float = output[0].get_slice("\n", 0).to_float()
	check("a size for %s, but got %s" % [scene.resource_path, output], code == 0 and bytes > 0.0)
	return bytes / 1000.0
