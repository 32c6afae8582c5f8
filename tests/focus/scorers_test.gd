extends UseCase
## Which of the targets in a cone is the best.

var middle: Prop
var left: Prop
var right: Prop


## Gives each target the points that it has in [member points].
class Table:
	extends InteractionScorer

	var points := {}

	func _score(query):
		return points.get(query.target.name, 0)


func before_each():
	await super()
	configure(hand, SEARCHES.cone)
	right = place_switch([], {}, Vector3(0.5, 1.5, -1.4))
	middle = place_switch([], {}, Vector3(0, 1.5, -2.5))
	left = await add_switch([], {}, Vector3(-0.45, 1.5, -2))


func test_with_no_scorers_priority_wins_and_then_the_smallest_angle():
	await _expect_order([middle, left, right])
	configure(right.interactable, {priority = 1})
	configure(middle.interactable, {priority = -1})
	await _expect_order([right, left, middle])


func test_scores_are_weighted_and_added():
	var first = _table({left.name: 3.0, right.name: 2.0})
	var second = _table({middle.name: 2.5, right.name: 2.0})
	_set_scorers([null, first, null, second])
	await _expect_order([right, left, middle])
	second.weight = -1.0
	await _expect_order([left, right, middle])
	first.weight = 0.0
	await _expect_order([left, right, middle])
	second.weight = 0.5
	await _expect_order([middle, right, left])


func test_scorers_replace_priority_and_a_tie_goes_to_the_smaller_angle():
	configure(middle.interactable, {priority = 9})
	_set_scorers([_table({left.name: 1, right.name: 1})])
	await _expect_order([left, right, middle])


func test_empty_slots_alone_count_as_no_scorers():
	configure(right.interactable, {priority = 1})
	_set_scorers([null])
	await _expect_order([right, middle, left])


func test_a_press_uses_the_best_though_all_scores_are_negative():
	_set_scorers([_table({middle.name: -5.0, left.name: -3.0, right.name: -1.0})])
	await settle()
	var uses = watch(server(right).interactable.interacted)
	expect_answer(await ask(hand.request_interaction), ACCEPTED)
	expect_eq(uses.count, 1, "uses")


func _table(points):
	var scorer = Table.new()
	scorer.points = points
	return scorer


func _set_scorers(scorers):
	configure(hand, {scorers = array_of(&"InteractionScorer", scorers)})


func _expect_order(targets):
	await seconds(0.1)
	expect_eq(hand.get_usable_targets(), targets, "usable targets")
	expect_eq(hand.get_focused_target(), targets[0], "focus")
