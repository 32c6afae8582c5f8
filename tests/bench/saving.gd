extends Benchmark
## Saves a level in which every crate has moved, and loads that into a fresh one.

const COUNTS := [10_000, 1000]
## Ten times as many, and a fifth for the processor's caches.
const LIMIT := 12.0
const ROUNDS := 7
const SHIFT := Vector3(0.3, 0.5, 0.1)


func run() -> void:
	var times := {"Saving": [[], []], "Loading": [[], []]}
	for turn in ROUNDS:
		for side in 2:
			var spent := await _save_and_load(COUNTS[side])
			times.Saving[side].append(spent[0])
			times.Loading[side].append(spent[1])
	for work: String in times:
		report_ratio(work + " 10,000 targets against 1,000", LIMIT, times[work][0], times[work][1])


## Returns the microseconds of each.
func _save_and_load(count: int) -> Array:
	var level := await _add_level(count)
	for crate in level.crates:
		crate.position += SHIFT
	await frames(3)
	var start := ProcessorClock.read()
	var data := InteractionSystem.save_state(level)
	var saving := ProcessorClock.read() - start
	check("every crate to be saved", data.targets.size() == count)
	var last := level.crates[-1].position
	level.free()

	level = await _add_level(count)
	start = ProcessorClock.read()
	var error := InteractionSystem.load_state(level, data)
	var loading := ProcessorClock.read() - start
	check("them to be loaded", error == OK and level.crates[-1].position.is_equal_approx(last))
	level.free()
	return [saving, loading]


func _add_level(count: int) -> BenchLoad:
	await frames(2)
	var level := BenchLoad.new()
	for i in count:
		var crate: RigidBody3D = CRATE.instantiate()
		crate.name = str(i)
		crate.position = cell(i, 100, 1.0)
		level.add_child(crate)
		crate.owner = level
		level.crates.append(crate)
	add_child(level)
	await frames(3)
	return level
