extends UseCase
## How soon and how often an option can be used.


func test_a_cooling_option_is_not_on_offer_to_anyone():
	var switch = await add_switch([{id = &"ring", cooldown = 1.5}, {id = &"knock"}])
	var rival = await add_rival()
	await use(switch)
	expect_eq([offered(), offered(rival)], [[&"knock"], [&"knock"]])
	expect_answer(await use_option(switch, &"ring", rival), InteractionSystem.REJECT_COOLDOWN)
	expect_answer(await use_option(switch, &"knock"), ACCEPTED)
	await until(func(): return offered() == [&"ring", &"knock"])
	expect_answer(await use_option(switch, &"ring"), ACCEPTED)


func test_the_cooldown_runs_from_the_end_of_the_use():
	var switch = await add_switch([{cooldown = 0.5, ability = Task.new()}])
	await use(switch)
	await seconds(0.5)
	hand.cancel_use()
	await until_phase(InteractionSystem.PHASE_NONE)
	expect_near(await until(func(): return offered()), 0.5, 0.1, "seconds")


func test_a_pause_freezes_the_cooldown():
	var switch = await add_switch([{cooldown = 1.0}])
	await use(switch)
	get_tree().paused = true
	await seconds(1.0)
	get_tree().paused = false
	expect_answer(await use(switch), InteractionSystem.REJECT_COOLDOWN)
	expect_eq(offered(), [])


func test_an_option_is_used_up_for_everyone():
	var switch = await add_switch([{id = &"take", max_uses = 2}])
	var rival = await add_rival()
	expect_answer(await use(switch), ACCEPTED)
	expect_answer(await use(switch, rival), ACCEPTED)
	expect_eq([offered(), offered(rival), hand.get_focused_target()], [[], [], null])
	expect_answer(await use(switch), InteractionSystem.REJECT_UNAVAILABLE)
	expect_eq([&"take", &"other"].map(server(switch).interactable.get_use_count), [2, 0])


func test_a_use_counts_once_acting_begins():
	var option = {use_time = HOLD, cooldown = 5.0, max_uses = 1, ability = Task.new()}
	var switch = await add_switch([option])
	press()
	await seconds(0.1)
	hand.release_interaction()
	await settle()
	expect_eq(server(switch).interactable.get_use_count(&"use"), 0, "count")
	expect_answer(await use(switch), ACCEPTED)
	expect_eq(server(switch).interactable.get_use_count(&"use"), 1, "count")
	expect_in_use(switch)


func test_targets_that_share_an_option_keep_their_own_count_and_cooldown():
	var shared = make_option({max_uses = 1, cooldown = 5.0})
	var other = place_switch([shared], {}, ASIDE)
	await use(await add_switch([shared]))
	pawn.aim_at(ASIDE)
	expect_answer(await use(other), ACCEPTED)
	expect_eq([shared.max_uses, shared.cooldown], [1, 5.0])


func test_a_reset_brings_back_what_is_cooling_or_used_up():
	var switch = await add_switch([{id = &"a", max_uses = 1}, {id = &"b", cooldown = 60.0}])
	await use(switch)
	await use(switch)
	expect_eq(offered(), [])
	server(switch).interactable.reset_uses()
	await settle()
	expect_eq([offered(), server(switch).interactable.get_use_count(&"a")], [[&"a", &"b"], 0])
	expect_answer(await use_option(switch, &"b"), ACCEPTED)
