extends UseCase
## A game's script that errors, returns the wrong type or frees the target: one error, and it counts
## as a no.

const FAULTS := ["error", "wrong_type", "free"]
## A little longer than a failed method is left alone.
const RESPITE := 3.1

var kind: String
var fault: Fault
var switch: Prop


## Goes wrong on one machine, from when it is armed.
class Fault:
	var kind: String
	var api: MultiplayerAPI

	## What a method that would return [param proper] returns. Null tells it to raise an error.
	func spoil(target, proper):
		if target.multiplayer != api:
			return proper
		if kind == "free":
			target.free()
			return proper
		return null if kind == "error" else "yes"


class BadCondition:
	extends InteractionCondition

	var fault: Fault

	func _is_met(query):
		var answer = fault.spoil(query.target, true)
		return answer.explode() if answer == null else answer


class BadScorer:
	extends InteractionScorer

	var fault: Fault

	func _score(query):
		var answer = fault.spoil(query.target, 1.0)
		return answer.explode() if answer == null else answer


class BadAbility:
	extends InteractionAbility

	var fault: Fault

	func _can_activate(query):
		var answer = fault.spoil(query.target, true)
		return answer.explode() if answer == null else answer

	func _start(use):
		use.finish()


class BadGatherer:
	extends InteractableNode

	var fault: Fault

	func _gather_options(query):
		var answer = fault.spoil(query.target, [InteractionOption.new()])
		return answer.explode() if answer == null else answer


class BadFilter:
	extends InteractorNode

	var fault: Fault

	func _filter_options(target, options):
		var answer = fault.spoil(target, options)
		return answer.explode() if answer == null else answer


func variants():
	return combine({mode = ["offline", "client"], kind = FAULTS})


func before_each():
	await super()
	fault = Fault.new()
	fault.kind = kind


func test_a_condition():
	switch = await add_switch([], {usable_conditions = conditions(_faulty(BadCondition))})
	await _expect_refusals("_is_met", InteractionSystem.REJECT_CONDITION_FAILED)
	await _expect_recovery()


func test_a_condition_in_the_middle_of_a_hold():
	switch = await add_switch([{use_time = 1.0, conditions = conditions(_faulty(BadCondition))}])
	var story = press()
	await seconds(0.2)
	_arm("_is_met", stage.server)
	await settle()
	expect_eq(story.lines, ["hold_started", "hold_cleared", "action_completed"])
	expect_idle()


func test_an_abilitys_question():
	switch = await add_switch([{ability = _faulty(BadAbility)}])
	await _expect_refusals("_can_activate", InteractionSystem.REJECT_UNAVAILABLE)


func test_a_gatherer():
	switch = await add_switch([], {script = BadGatherer, fault = fault})
	await _expect_refusals("_gather_options", InteractionSystem.REJECT_UNAVAILABLE)


func test_a_filter():
	pawn.position.x = 5.0
	var settings = {"hand.script": BadFilter, "hand.fault": fault, "player": stage.local.id}
	hand = (await add(PAWN, Vector3.ZERO, settings)).hand
	switch = await add_switch()
	await _expect_refusals("_filter_options", InteractionSystem.REJECT_UNAVAILABLE)


func test_a_scorer():
	configure(hand, SEARCHES.cone)
	configure(hand, {scorers = array_of(&"InteractionScorer", [_faulty(BadScorer)])})
	switch = await add_switch()
	_arm("_score", stage.local)
	await settle()
	fault.api = null
	if kind == "free":
		expect_eq(hand.get_focused_target(), null)
		switch = await add_switch([], {}, AHEAD + Vector3(0.2, 0, 0.5))
	expect_eq(hand.get_focused_target(), switch)
	expect_answer(await ask(hand.request_interaction), ACCEPTED)


func _faulty(type):
	var resource = type.new()
	resource.fault = fault
	return resource


func _arm(method, machine):
	expect_error("explode" if kind == "error" else method)
	fault.api = machine.api


func _expect_refusals(method, reason):
	var story = Story.new(hand)
	hand.request_interaction_with(switch)
	_arm(method, stage.server)
	await settle()
	expect_answers(story, [InteractionSystem.REJECT_INVALID_TARGET if kind == "free" else reason])
	if kind != "free":
		expect_answer(await use(switch), reason)
		expect_unused(switch)
	expect_idle()


func _expect_recovery():
	fault.api = null
	if kind == "free":
		switch = await add_switch()
	elif kind == "error":
		await seconds(RESPITE)
	expect_answer(await use(switch), ACCEPTED)
