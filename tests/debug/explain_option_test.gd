extends "explain_case.gd"
## Options that are not on offer.

const CONDITION_FAILED := InteractionSystem.REJECT_CONDITION_FAILED


class Unready:
	extends InteractionAbility

	func _can_activate(_query):
		return false


class Picky:
	extends InteractorNode

	func _filter_options(_target, _options):
		return []


func test_a_failed_condition_in_each_list():
	var switch = await add_switch([{id = &"open", conditions = conditions(Unjammed.new())}])
	jam(switch)
	await expect_use(switch, CONDITION_FAILED, ['"open"', STUCK, "the option's conditions"])
	var members = InteractionGroupCondition.new()
	members.group = &"members"
	for list in ["usable_conditions", "visible_conditions"]:
		configure(switch.interactable, {list: conditions(members)})
		await expect_use(switch, CONDITION_FAILED, ["InteractionGroupCondition", list])


func test_the_wrong_side():
	var switch = place_switch([{side_from = -0.5, side_to = 0.5}])
	await expect_use(switch, InteractionSystem.REJECT_BAD_SIDE, ["wrong side", "side_from"])


func test_an_options_cooldown():
	var switch = place_switch([{cooldown = 5.0}])
	await expect_use(switch, ACCEPTED)
	await expect_use(switch, InteractionSystem.REJECT_COOLDOWN, ["cooldown of 5 s"])


func test_the_hands_cooldown():
	configure(hand, {min_action_interval_override = 5.0})
	var switch = place_switch()
	await expect_use(switch, ACCEPTED)
	await expect_use(switch, InteractionSystem.REJECT_COOLDOWN, ["min_action_interval"])


func test_used_up():
	var switch = place_switch([{max_uses = 1}])
	await expect_use(switch, ACCEPTED)
	await expect_use(switch, UNAVAILABLE, ["max_uses", "reset_uses"])


func test_another_state():
	var switch = place_switch([{required_state = &"closed"}], {state = &"ajar"})
	await expect_use(switch, UNAVAILABLE, ["required_state", '"closed"', '"ajar"'])


func test_an_ability_that_is_not_ready():
	await expect_use(place_switch([{ability = Unready.new()}]), UNAVAILABLE, ["_can_activate"])


func test_a_hand_that_filters_options():
	var picky = stage.place(func(): return Picky.new(), pawn.camera)
	await expect_use(place_switch(), UNAVAILABLE, ["_filter_options"], picky)


func test_each_option_has_its_line():
	var switch = await add_switch([{id = &"shut", required_state = &"open"}, {id = &"knock"}])
	var lines = hand.explain(switch).split("\n")
	if expect_more(lines.size(), 1, "lines"):
		expect_words(lines[0], ["cannot be used", '"shut"'])
		expect_words(lines[1], ["can be used", '"knock"'])
	expect_answer(await use_option(switch, &"shut"), UNAVAILABLE)
	expect_answer(await use_option(switch, &"knock"), ACCEPTED)


func test_an_option_that_must_be_held():
	var switch = await add_switch([{use_time = 1.5}])
	expect_words(hand.explain(switch), ["can be used", "1.5"])


func test_a_target_that_can_only_be_used():
	await expect_grab(place_switch(), UNAVAILABLE, ["ManipulationNode"])


func test_a_target_that_can_only_be_taken():
	await expect_use(place_crate(), UNAVAILABLE, ["InteractableNode"])
