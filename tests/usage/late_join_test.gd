extends UseCase
## What a machine that joins later knows of uses.

const CATCH_UP_TIME := 0.5


func variants():
	return combine({mode = ["client", "host"]})


func test_it_is_offered_what_the_present_state_selects():
	var options = [
		{id = &"on", use_time = HOLD, required_state = &"off", next_state = &"on"},
		{id = &"off", use_time = HOLD, required_state = &"on", next_state = &"off"},
	]
	var switch = await add_switch(options, {state = &"off"})
	await use(switch)
	var late = await add_rival()
	expect_eq(offered(late), [&"off"])
	expect_answer(await use(switch, late), ACCEPTED)
	for copy in copies(switch):
		expect_eq(copy.interactable.state, &"off")


func test_it_sees_a_running_use_without_its_events():
	var seat = await add_switch([{ability = Task.new()}], {broadcast_events = true})
	await use(seat)
	var late = stage.add_client(Wire.new())
	var its = stage.copy(seat, late).interactable
	var users = watch(its.user_changed)
	var events = [its.use_started, its.interacted].map(watch)
	await until(late.is_online)
	await seconds(CATCH_UP_TIME)
	expect_in_use(seat)
	hand.cancel_use()
	await settle()
	expect_unused(seat)
	expect_eq(users.all("interactor"), [stage.copy(hand, late), null])
	expect_eq(events.map(func(recorder): return recorder.count), [0, 0])


func test_it_knows_what_is_used_up_and_how_much_cooldown_is_left():
	var options = [{id = &"once", max_uses = 1}, {id = &"slow", cooldown = 2.0}, {id = &"any"}]
	var switch = await add_switch(options)
	await use(switch)
	await use(switch)
	await seconds(0.5)
	var late = await add_rival()
	expect_eq(offered(late), [&"any"])
	await until(func(): return &"slow" in offered())
	expect_less(await until(func(): return &"slow" in offered(late)), 0.15, "seconds behind")
	expect_eq(offered(late), [&"slow", &"any"])
