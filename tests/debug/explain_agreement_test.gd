extends "explain_case.gd"
## In random clutter, the verdict of explain() is the answer that a grab then gets.

const ROUNDS := 40

var random := RandomNumberGenerator.new()


func variants():
	return combine({mode = ["offline"], search = SEARCHES.keys()})


func test_in_each_tick_of_the_pause_after_an_action():
	var crate = await add_crate(hand.global_position + Vector3.FORWARD * 0.2)
	configure(hand, {min_action_interval_override = 0.2})
	var verdicts = []
	for ticks in 12:
		await seconds(0.3)
		expect_answer(await grab(crate), ACCEPTED)
		hand.cancel_grip()
		await frames(ticks + 2)
		var text = hand.explain(crate)
		hand.request_grab_target(crate)
		verdicts.append((await hand.action_completed)[2])
		expect_eq("can be taken" in text, verdicts[-1], "after %d ticks, %s" % [ticks, text])
		await frames()
		hand.cancel_grip()
	expect(true in verdicts and false in verdicts, "both kinds of answer")


func test_random_scenes():
	random.seed = 7
	set_limit("angle_tolerance", 0.0)
	configure(hand, {min_action_interval_override = 0.0})
	var answers = watch(hand.action_completed)
	var granted = 0
	for index in ROUNDS:
		var props = _scatter()
		await frames(2)
		var text = hand.explain(props[0])
		hand.request_grab_target(props[0])
		await until(func(): return answers.count > index)
		expect_eq("can be taken" in text, answers.last("accepted"), "round %d, %s" % [index, text])
		granted += int(answers.last("accepted"))
		for prop in props:
			prop.free()
	expect(granted > 0 and granted < ROUNDS, "both kinds of answer")


func _scatter() -> Array:
	var settings = {
		trace_distance = random.randf_range(1.0, 3.0),
		trace_radius = maxf(random.randf_range(-0.3, 0.3), 0.0),
		near_radius = random.randf_range(0.05, 0.5),
		interaction_angle = random.randf_range(0.2, 1.0),
		distance_grab = random.randf() < 0.3,
	}
	Stage.apply(hand, settings)
	var props = []
	for scene in [CRATE, WALL, DOOR]:
		var prop = scene.instantiate()
		prop.set(&"freeze", true)
		prop.position = AHEAD + _jitter() * Vector3(0.4, 0.4, 1.0)
		prop.rotation = _jitter() * PI
		prop.size = Vector3.ONE * 0.3 + _jitter() * 0.25
		stage.local.level.add_child(prop)
		props.append(prop)
	return props


func _jitter() -> Vector3:
	return Vector3(random.randf(), random.randf(), random.randf()) * 2.0 - Vector3.ONE
