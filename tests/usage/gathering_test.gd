extends UseCase
## Options that a target's script adds, and that a hand's script takes away.


## Makes new options at every call.
class Shop:
	extends InteractableNode

	var price := 5
	var queries := []

	func _gather_options(query):
		queries = [query.interactor, query.target, query.data]
		if state == &"closed":
			return []
		var buy = InteractionOption.new()
		buy.id = &"buy"
		buy.text = "Buy for %d" % price
		buy.use_time = HOLD
		buy.next_state = &"sold"
		return [null, buy]


class Choosy:
	extends InteractorNode

	var shunned := &""
	var asked_about: Node

	func _filter_options(target, options):
		asked_about = target
		var kept = options.filter(func(option): return option.id != shunned)
		kept.reverse()
		return kept


class Hungry:
	extends InteractionAbility

	func _can_activate(query):
		return query.pawn.has_meta(&"hungry")

	func _start(use):
		use.finish()


func test_gathered_options_follow_the_listed_ones():
	configure(hand, {query_data = "purse"})
	var shop = await add_switch([{id = &"look"}], {script = Shop})
	expect_eq(offered(), [&"look", &"buy"])
	expect_answer(await use_option(shop, &"buy"), ACCEPTED)
	expect_eq(shop.interactable.state, &"sold")
	expect_eq(server(shop).interactable.queries, [server(hand), server(shop), "purse"])


func test_a_gathering_script_gets_no_plain_use():
	var shop = await add_switch([], {script = Shop})
	expect_eq(offered(), [&"buy"])
	server(shop).interactable.state = &"closed"
	expect_answer(await use_option(shop, &"use"), InteractionSystem.REJECT_UNAVAILABLE)
	expect_eq([offered(), hand.get_focused_target()], [[], null])


func test_equal_options_made_anew_are_no_change():
	var changes = watch(hand.options_changed)
	var shop = await add_switch([], {script = Shop})
	await settle()
	expect_eq(changes.count, 1, "changes")
	shop.interactable.price = 7
	await settle()
	expect_eq(changes.count, 2, "changes")
	expect_eq(changes.last("options")[0].text, "Buy for 7")


func test_a_gathered_option_is_counted_by_its_id():
	var shop = await add_switch([], {script = Shop})
	await use(shop)
	await use(shop)
	expect_eq(server(shop).interactable.get_use_count(&"buy"), 2)


func test_a_hand_drops_and_reorders_options():
	await _play_as_choosy()
	configure(hand, {shunned = &"b"})
	var switch = await add_switch([{id = &"a"}, {id = &"b"}, {id = &"c"}])
	var uses = watch(server(switch).interactable.interacted)
	expect_eq([offered(), hand.asked_about], [[&"c", &"a"], switch])
	expect_answer(await use_option(switch, &"b"), InteractionSystem.REJECT_UNAVAILABLE)
	expect_answer(await use(switch), ACCEPTED)
	expect_eq(ids(uses.all("option")), [&"c"])


func test_the_servers_filter_decides():
	await _play_as_choosy()
	var switch = await add_switch()
	server(hand).shunned = &"use"
	expect_answer(await use(switch), InteractionSystem.REJECT_UNAVAILABLE)


func test_an_option_is_offered_only_while_its_ability_can_activate():
	var apple = await add_switch([{id = &"consume", ability = Hungry.new()}, {id = &"collect"}])
	expect_eq(offered(), [&"collect"])
	pawn.set_meta(&"hungry", true)
	await settle()
	expect_eq(offered(), [&"consume", &"collect"])
	server(pawn).remove_meta(&"hungry")
	expect_answer(await use_option(apple, &"consume"), InteractionSystem.REJECT_UNAVAILABLE)
	server(pawn).set_meta(&"hungry", true)
	expect_answer(await use_option(apple, &"consume"), ACCEPTED)


func _play_as_choosy():
	pawn.position.x = 5.0
	hand.active = false
	pawn = await add(PAWN, Vector3.ZERO, {"hand.script": Choosy, "player": stage.local.id})
	hand = pawn.hand
