class_name FrameCost
extends Benchmark
## The processor time that a load adds to a frame, as a share of what its baseline adds.

## Some work comes in every second frame, and the median of single frames would leave it out.
const FRAMES_A_SAMPLE := 12
const COUNTED_FRAMES := 120

var rounds := 9
var samples := 9
## Until the bodies have fallen asleep.
var warm_up_frames := 60


## Each is a function that makes a new [BenchLoad]. They take turns, to see the same machine.
func compare(title: String, limit: float, ours: Callable, baseline: Callable) -> void:
	if not is_wanted(title):
		return
	if EngineCalls.are_counted():
		await play(ours.call(), _count_calls.bind(title))
	elif Options.has("profile"):
		await play(ours.call(), _keep_going)
	else:
		var costs := await time_in_turn(ours, baseline)
		report_ratio(title, limit, costs[0], costs[1])


## Returns the microseconds that ours adds to a frame in each round, and those of the baseline.
func time_in_turn(ours: Callable, baseline: Callable) -> Array:
	var costs := [[], []]
	for turn in rounds:
		for side in 2:
			var make: Callable = [ours, baseline][side]
			var control: BenchLoad = make.call()
			control.is_control = true
			var without: float = await play(control, time_frame)
			costs[side].append(await play(make.call(), time_frame) - without)
	return costs


## Warms a load up, returns what [param measure] makes of it, and frees it.
func play(scene: BenchLoad, measure: Callable) -> Variant:
	add_child(scene)
	await frames(warm_up_frames)
	scene.begin()
	var result: Variant = await measure.call(scene)
	if not scene.is_control:
		@warning_ignore("redundant_await")
		var is_done := await scene.is_done()
		check("the work of %s to be done" % scene.get_script().resource_path, is_done)
	scene.free()
	await frames(2)
	return result


func time_frame(scene: BenchLoad) -> float:
	var times := []
	var start := ProcessorClock.read() - scene.left_out
	for sample in samples:
		await frames(FRAMES_A_SAMPLE)
		var end := ProcessorClock.read() - scene.left_out
		times.append((end - start) / FRAMES_A_SAMPLE)
		start = end
	return median(times)


func _count_calls(scene: BenchLoad, title: String) -> void:
	EngineCalls.reset()
	await frames(COUNTED_FRAMES)
	var calls := EngineCalls.new(COUNTED_FRAMES)
	var line := "%-44s%.1f engine calls a frame" % [title, calls.get_total()]
	var units := scene.get_units()
	for unit: String in units:
		line += ", %.2f %s" % [calls.get_total() / units[unit], unit]
	print(line)
	calls.list()


func _keep_going(_scene: BenchLoad) -> void:
	var end := Time.get_ticks_msec() + PROFILE_MSEC
	while Time.get_ticks_msec() < end:
		await frames(FRAMES_A_SAMPLE)
