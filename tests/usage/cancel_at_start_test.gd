extends UseCase
## A handler of [signal InteractableNode.use_started] may still stop the use.


func test_a_use_that_is_cancelled_as_it_starts_never_acts():
	var switch = await add_switch([{max_uses = 1, cooldown = 9.0, event_tag = &"rung"}])
	var usable = server(switch).interactable
	usable.use_started.connect(func(by, _option): by.cancel_use(), CONNECT_ONE_SHOT)
	var acts = [usable.interacted, server(hand).event_received].map(watch)
	var endings = watch(usable.use_ended)
	await use(switch)
	await settle()
	expect_eq(acts.map(func(seen): return seen.count), [0, 0], "acts")
	expect_eq(endings.all("interrupted"), [true], "endings")
	expect_answer(await use(switch), ACCEPTED)
	expect_eq(acts.map(func(seen): return seen.count), [1, 1], "acts")
