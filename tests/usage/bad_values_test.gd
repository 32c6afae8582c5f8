extends UseCase
## A bad value or a wrong list of options gets one clear error and harms nothing else.

const NUMBERS := {
	InteractorNode = ["interaction_angle", "use_time", "nearby_radius", "approach_speed"],
	InteractableNode = ["max_distance", "interaction_angle"],
	InteractionOption = ["use_time", "side_from", "side_to", "cooldown"],
	InteractionScorer = ["weight"],
}


class Junk:
	extends InteractableNode

	func _gather_options(_query):
		return [5]


class Boundless:
	extends InteractionScorer

	func _score(query):
		return NAN if query.target.position.x > 0.1 else 1.0


func variants():
	return [{mode = "offline"}]


func test_numbers_must_be_finite():
	for type in NUMBERS:
		var object = ClassDB.instantiate(type)
		for property in NUMBERS[type]:
			for bad in [NAN, INF, -INF]:
				_expect_refused(object, property, bad, ["finite"])
		if object is Node:
			object.free()


func test_an_unknown_choice_is_refused():
	for bad in [-1, 3]:
		_expect_refused(InteractionOption.new(), "interruption", bad)
		_expect_refused(InteractionAbility.new(), "runs_on", bad)
		_expect_refused(hand, "search_mode", bad)


func test_a_duplicate_id_is_reported_once_and_skipped():
	expect_error("open")
	var options = [{id = &"open", next_state = &"first"}, {id = &"open", next_state = &"second"}]
	var door = await add_switch(options + [{id = &"knock"}])
	expect_eq(offered(), [&"open", &"knock"])
	await use_option(door, &"open")
	expect_eq(door.interactable.state, &"first")


func test_options_beyond_the_limit_are_reported_once_and_skipped():
	expect_error("64")
	var switch = await add_switch(range(70).map(func(i): return {id = str(i)}))
	expect_eq(offered().size(), 64, "options")
	expect_answer(await use_option(switch, &"63"), ACCEPTED)
	expect_answer(await use_option(switch, &"64"), InteractionSystem.REJECT_UNAVAILABLE)


func test_a_gathered_value_that_is_no_option_is_reported_once():
	expect_error("_gather_options")
	var switch = await add_switch([{id = &"pat"}], {script = Junk})
	expect_answer(await use(switch), ACCEPTED)


func test_a_score_that_is_no_number_counts_as_zero():
	expect_error("_score")
	configure(hand, SEARCHES.cone)
	configure(hand, {scorers = array_of(&"InteractionScorer", [Boundless.new()])})
	place_switch([], {}, AHEAD + Vector3(0.2, 0, 0))
	var sound = await add_switch([], {}, AHEAD + Vector3(-0.4, 0, 0))
	expect_eq(hand.get_focused_target(), sound)


func test_a_missing_approach_point_is_reported_once():
	expect_error("approach_point")
	var seat = await add_switch([{approach_point = ^"Nowhere"}])
	for attempt in 2:
		await use(seat)
		expect_unused(seat)
		expect_idle()


func test_an_option_id_too_long_to_send_is_refused():
	var switch = await add_switch()
	expect_error("option_id", "256", hand.get_path())
	expect_answer(await use_option(switch, "x".repeat(5000)), InteractionSystem.REJECT_UNAVAILABLE)
	expect_answer(await use(switch), ACCEPTED)


func test_a_script_may_assign_plain_arrays():
	var switch = await add_switch()
	var option = make_option({id = &"pat"})
	option.conditions = [Unjammed.new()]
	switch.get_node("Interactable").options = [option]
	switch.get_node("Interactable").usable_conditions = [null]
	pawn.get_node("Camera/Hand").scorers = []
	await settle()
	expect_eq(offered(), [&"pat"])


func test_the_lists_that_a_hand_returns_are_copies():
	configure(hand, {nearby_radius = 3.0})
	var switch = await add_switch([{id = &"pat"}])
	hand.get_options().clear()
	hand.get_nearby_targets().clear()
	expect_eq([offered(), hand.get_nearby_targets()], [[&"pat"], [switch]])
	expect_eq(hand.get_view(null), null)


func _expect_refused(object, property, value, texts := []):
	var before = object.get(property)
	expect_error.callv([property] + texts)
	object.set(property, value)
	expect_eq(object.get(property), before, property)
