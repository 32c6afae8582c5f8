extends UseCase
## Conditions on a target and on its options, and the reason that a refused player is given.


## Passes, and tells what it was asked.
class Curious:
	extends InteractionCondition

	signal asked(facts)

	func _is_met(query):
		var who = [query.interactor, query.pawn, query.peer_id, query.data]
		asked.emit(who + [query.target, query.interactable, query.distance, query.angle])
		return true


class Never:
	extends InteractionCondition

	func _is_met(_query):
		return false


func test_a_condition_in_any_list_gates_the_focus_and_the_use():
	for list in ["visible_conditions", "usable_conditions", "conditions"]:
		var settings = {list: conditions(null, Curious.new(), null, Unjammed.new())}
		var switch = (
			place_switch([settings]) if list == "conditions" else place_switch([], settings)
		)
		jam(switch)
		expect_answer(
			await ask(hand.request_interaction), InteractionSystem.REJECT_CONDITION_FAILED
		)
		expect_eq([hand.get_focused_target(), hand.can_use(switch)], [null, false], list)
		expect_eq([offered(), hand.get_refusal_text()], [[], STUCK], list)
		jam(switch, false)
		expect_answer(await use(switch), ACCEPTED)
		expect_eq([hand.get_focused_target(), hand.get_refusal_text()], [switch, ""], list)
		server(switch).free()
		await settle()


func test_an_options_condition_leaves_the_other_options():
	var switch = await add_switch([{id = &"a", conditions = conditions(Never.new())}, {id = &"b"}])
	var uses = watch(server(switch).interactable.interacted)
	expect_eq(offered(), [&"b"])
	expect_answer(await use_option(switch, &"a"), InteractionSystem.REJECT_CONDITION_FAILED)
	expect_answer(await use(switch), ACCEPTED)
	expect_eq(ids(uses.all("option")), [&"b"])


func test_a_query_describes_the_hand_and_the_target():
	configure(hand, {search_mode = InteractorNode.SEARCH_CONE, query_data = 7})
	var condition = Curious.new()
	var questions = watch(condition.asked)
	var settings = {usable_conditions = conditions(condition)}
	var switch = await add_switch([], settings, AHEAD + Vector3(0.4, 0, 0))
	await use(switch)
	for machine in stage.get_audience():
		var by = stage.copy(hand, machine)
		var target = stage.copy(switch, machine)
		var facts = questions.all("facts").filter(func(each): return each[0] == by).back()
		expect_eq(facts.slice(0, 6), [by, by.owner, stage.local.id, 7, target, target.interactable])
		expect_near(facts[6], 1.46, 0.11, "distance")
		expect_near(facts[7], atan2(0.4, 1.5), 0.01, "angle")


func test_the_text_of_the_first_failed_condition_is_ready_in_the_handler():
	var later = Never.new()
	later.failure_text = "Not this."
	var switch = await add_switch([], {usable_conditions = conditions(Unjammed.new(), later)})
	jam(switch)
	var texts = []
	hand.action_completed.connect(func(..._arguments): texts.append(hand.get_refusal_text()))
	await use(switch)
	jam(switch, false)
	await use(switch)
	pawn.position.z = 3.0
	await settle()
	await use(switch)
	expect_eq(
		texts,
		[
			STUCK,
			"Not this.",
			InteractionSystem.describe_rejection(InteractionSystem.REJECT_NOT_REACHABLE)
		]
	)


func test_a_condition_with_no_text_gets_the_stock_sentence():
	await use(await add_switch([], {usable_conditions = conditions(Never.new())}))
	expect_eq(
		hand.get_refusal_text(),
		InteractionSystem.describe_rejection(InteractionSystem.REJECT_CONDITION_FAILED)
	)


func test_the_text_is_translated_and_otherwise_left_as_it_is():
	var translation = Translation.new()
	translation.locale = TranslationServer.get_locale()
	translation.add_message(STUCK, "[b]Verklemmt[/b] 100 %s ü")
	var switch = await add_switch([], {usable_conditions = conditions(Unjammed.new())})
	jam(switch)
	TranslationServer.add_translation(translation)
	await use(switch)
	expect_eq(hand.get_refusal_text(), "[b]Verklemmt[/b] 100 %s ü")
	TranslationServer.remove_translation(translation)


func test_a_condition_that_fails_while_acting_does_not_interrupt():
	var switch = await add_switch([{ability = Task.new(), conditions = conditions(Unjammed.new())}])
	await use(switch)
	jam(switch)
	await settle()
	expect_in_use(switch)


func test_the_first_reason_that_applies_is_given():
	configure(hand, SEARCHES.cone)
	var front = {side_from = -1.0, side_to = 1.0, conditions = conditions(Never.new())}
	var switch = await add_switch([front], {enabled = false}, Vector3(-3, 1.5, -3))
	expect_answer(await use(switch), InteractionSystem.REJECT_NOT_REACHABLE)
	configure(hand, {trace_distance = 6.0})
	expect_answer(await use(switch), InteractionSystem.REJECT_UNAVAILABLE)
	server(switch).interactable.enabled = true
	expect_answer(await use(switch), InteractionSystem.REJECT_BAD_ANGLE)
	pawn.aim_at(switch.position)
	expect_answer(await use(switch), InteractionSystem.REJECT_BAD_SIDE)
	configure(switch.interactable, {rotation = Vector3(0, PI, 0)})
	expect_answer(await use(switch), InteractionSystem.REJECT_CONDITION_FAILED)
