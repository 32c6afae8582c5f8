class_name Benchmark
extends Node
## Measures something, and checks that the work was really done.

const EngineCalls := preload("engine_calls.gd")
const Options := preload("options.gd")
const ProcessorClock := preload("processor_clock.gd")

const PROFILE_MSEC := 10_000
const CRATE := preload("props/crate.tscn")
const PLAIN_CRATE := preload("props/plain_crate.tscn")
## It has an empty [Node3D] in place of the [ManipulationNode], the least that a node can cost.
const PADDED_CRATE := preload("props/padded_crate.tscn")

var passed := 0
var failed := 0


static func median(values: Array) -> float:
	var sorted := values.duplicate()
	sorted.sort()
	return sorted[sorted.size() >> 1]


## Where the [param index]th of many things lies, in rows of [param row] on the ground.
static func cell(index: int, row: int, spacing: float) -> Vector3:
	return Vector3(index % row, 0.0, floorf(index / float(row))) * spacing


## What the process has in memory apart from files, in bytes. Godot's own count leaves Rust's out.
static func get_resident_bytes() -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("RssAnon:"):
			return 1024 * line.to_int()
	return 0


static func is_wanted(title: String) -> bool:
	return Options.read("row").is_empty() or title.containsn(Options.read("row"))


func run() -> void:
	check("an override of run()", false)


func check(expected: String, holds: bool) -> void:
	if holds:
		passed += 1
	else:
		failed += 1
		print("FAIL  Expected ", expected)


func report(title: String, value: float, goal: float, unit: String, detail := "") -> void:
	var verdict := "met   " if value <= goal else "MISSED"
	var figures := "%.2f%s, at most %s" % [value, unit, String.num(goal)]
	print("%-44s%-30s%s  %s" % [title, figures, verdict, detail])


## Takes the microseconds of each round. A ratio is formed within a round, whose two sides have
## seen the machine in the same state.
func report_ratio(title: String, limit: float, ours: Array, baseline: Array) -> void:
	# Noise can make a small baseline negative, which must not pass for a low ratio.
	var ratios := range(ours.size()).map(func(i): return ours[i] / maxf(baseline[i], 0.01))
	ratios.sort()
	var quarter := ratios.size() >> 2
	var figures := [median(ours), median(baseline), ratios[quarter], ratios[-1 - quarter]]
	var detail := "%.1f µs against %.1f µs (%.2f–%.2f×)" % figures
	if not ProcessorClock.is_available():
		detail += ", by the wall clock"
	report(title, median(ratios), limit, "×", detail)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame
