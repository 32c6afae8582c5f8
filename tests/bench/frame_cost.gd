class_name FrameCost
extends Benchmark
## The time that a load adds to a frame, as a share of what its baseline adds.

const ROUNDS := 5
## Until the bodies have fallen asleep.
const WARM_UP_FRAMES := 60
const SAMPLES := 50
## Some work comes in every second frame, and the median of single frames would leave it out.
const FRAMES_A_SAMPLE := 6


## Each is a function that makes a new [BenchLoad]. They take turns, to see the same machine.
func compare(title: String, goal: float, ours: Callable, baseline: Callable) -> void:
	var samples := [[], [], [], []]
	for turn in ROUNDS * samples.size():
		var slot := turn % samples.size()
		var scene: BenchLoad = (ours if slot < 2 else baseline).call()
		scene.is_control = slot % 2 == 1
		samples[slot].append_array(await _sample(scene))
	var costs := [0, 2].map(func(slot): return median(samples[slot]) - median(samples[slot + 1]))
	report(title, costs[0] / costs[1], goal, "×", "%.1f µs against %.1f µs" % costs)


func _sample(scene: BenchLoad) -> Array:
	add_child(scene)
	await frames(WARM_UP_FRAMES)
	var samples := []
	for sample in SAMPLES:
		var start := Time.get_ticks_usec()
		await frames(FRAMES_A_SAMPLE)
		samples.append((Time.get_ticks_usec() - start) / float(FRAMES_A_SAMPLE))
	if not scene.is_control:
		check("the work of %s to be done" % scene.get_script().resource_path, scene.is_done())
	scene.free()
	await frames(2)
	return samples
