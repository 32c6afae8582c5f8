class_name TestCase
extends Node
## The base of every test file.
##
## Each [code]test_*[/code] method runs on a fresh instance, once for each of [method variants],
## and may await. It fails on a failed check, an error or warning that it did not announce, a leak,
## a time-out, or if it checks nothing. A failed check does not stop it.

signal frame_ended

const TICK := 1.0 / 60.0

## Seconds of game time that the test may take.
var time_limit := 30.0
## Real seconds that a single frame may take.
var stall_limit := 60.0
var verdict := Verdict.new()


## Every combination of the [param choices], which map a property to its values, for
## [method variants] to return.
static func combine(choices: Dictionary) -> Array:
	var combinations := [{}]
	for property: String in choices:
		var longer := []
		for combination: Dictionary in combinations:
			for value: Variant in choices[property]:
				longer.append(combination.merged({property: value}))
		combinations = longer
	return combinations


## Override to run every test several times. Each dictionary holds the properties for one run.
func variants() -> Array:
	return [{}]


## Override to prepare each test. May await.
func before_each() -> void:
	pass


## Override to clean up. Runs even after a time-out, and must not await.
func after_each() -> void:
	pass


func expect(condition: bool, what := "the condition to hold") -> bool:
	return verdict.check(condition, "Expected %s." % what)


func expect_eq(actual: Variant, expected: Variant, what := "value") -> bool:
	return verdict.check(_equal(actual, expected), "%s: %s, expected %s" % [what, actual, expected])


func expect_less(actual: float, limit: float, what := "value") -> bool:
	return verdict.check(actual < limit, "%s: %s, expected under %s" % [what, actual, limit])


func expect_more(actual: float, limit: float, what := "value") -> bool:
	return verdict.check(actual > limit, "%s: %s, expected over %s" % [what, actual, limit])


## Compares numbers, vectors or transforms. See [method gap].
func expect_near(actual: Variant, expected: Variant, tolerance := 0.001, what := "value") -> bool:
	var complaint := "%s: %s, expected %s within %s" % [what, actual, expected, tolerance]
	return verdict.check(gap(actual, expected) <= tolerance, complaint)


## Announces exactly one error or warning, which contains all the [param texts].
func expect_error(...texts: Array) -> void:
	verdict.expected_errors.append(texts)


## Lets up to [param times] errors that contain [param text] pass. A panic never does.
func tolerate_error(text: String, times := 1) -> void:
	verdict.tolerated_errors[text] = times


## The distance between two numbers or vectors. For transforms it is the largest distance between
## their origins or axes, so that a millimetre and a milliradian count alike.
func gap(a: Variant, b: Variant) -> float:
	if a is Transform3D and b is Transform3D:
		var axes := maxf(gap(a.basis.x, b.basis.x), gap(a.basis.y, b.basis.y))
		return maxf(gap(a.origin, b.origin), maxf(axes, gap(a.basis.z, b.basis.z)))
	var distance := INF
	if a is Vector3 and b is Vector3:
		distance = a.distance_to(b)
	elif (a is float or a is int) and (b is float or b is int):
		distance = absf(a - b)
	return INF if is_nan(distance) else distance


## Records the emissions of [param source] for as long as the result is kept.
func watch(source: Signal) -> Recorder:
	return Recorder.new(source)


func frames(count := 1) -> void:
	for frame in count:
		await get_tree().process_frame


func seconds(duration: float) -> void:
	await frames(_frames_in(duration))


## Calls [param step] at the start of every frame with the seconds since the first.
func during(duration: float, step: Callable) -> void:
	for frame in _frames_in(duration):
		step.call(frame * get_process_delta_time())
		await frames()


## Waits for [param condition] and returns the seconds it took. Fails after [param limit].
func until(condition: Callable, limit := 2.0) -> float:
	for frame in _frames_in(limit) + 1:
		if condition.call():
			return frame * get_process_delta_time()
		await frames()
	expect(false, "the awaited condition within %s s" % limit)
	return INF


## Waits for the moment of drawing: after every node, tween and deferred call of this frame.
func end_of_frame() -> void:
	# Tweens run after nodes. The second deferral outlasts whatever another tween defers.
	var announce := func(): frame_ended.emit.call_deferred()
	create_tween().tween_callback(func(): announce.call_deferred())
	await frame_ended


func _frames_in(duration: float) -> int:
	return ceili(duration / get_process_delta_time() - 0.001)


func _equal(a: Variant, b: Variant) -> bool:
	if typeof(a) >= TYPE_ARRAY and typeof(b) >= TYPE_ARRAY:
		return a.size() == b.size() and range(a.size()).all(func(i): return _equal(a[i], b[i]))
	return _plain(a) in [_plain(b)]


## Makes a null object equal to null, and a name equal to its text.
func _plain(value: Variant) -> Variant:
	if typeof(value) == TYPE_OBJECT and str(value) == "<Object#null>":
		return null
	return str(value) if typeof(value) == TYPE_STRING_NAME else value
