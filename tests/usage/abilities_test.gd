extends UseCase
## What an option's ability is given, and the events around it.

var task: Task
var starts: Recorder


func before_each():
	await super()
	task = Task.new()
	starts = watch(task.began)


func test_a_use_describes_itself_to_the_ability_on_the_server():
	server(hand).query_data = "gloves"
	var switch = await add_switch([{ability = task}])
	await use(switch)
	expect_eq(starts.count, 1, "starts")
	var running = starts.last("use")
	var its = server(switch).interactable
	expect_eq([running.interactor, running.pawn], [server(hand), server(pawn)])
	expect_eq([running.target, running.interactable], [server(switch), its])
	expect_eq([running.peer_id, running.data], [stage.local.id, "gloves"])
	expect_eq([running.option, running.is_running()], [its.options[0], true])
	expect_eq(running.actor, server(switch), "actor")


func test_an_ability_may_run_on_the_instigator():
	task.runs_on = InteractionAbility.RUNS_ON_INSTIGATOR
	await use(await add_switch([{ability = task}]))
	expect_eq(starts.last("use").actor, server(pawn))


func test_the_order_of_events_on_the_server():
	var switch = await add_switch([{ability = task, event_tag = &"Ring", next_state = &"rung"}])
	var its = server(switch).interactable
	var order = []
	var events = [its.use_started, its.interacted, its.state_changed, its.use_ended]
	for event in events + [server(hand).event_received, task.began, task.stopped]:
		event.connect(_note.bind(order, event.get_name()))
	var opening = ["use_started", "interacted", "event_received", "began"]
	await use(switch)
	hand.cancel_use()
	await settle()
	expect_eq(order, opening + ["stopped", "use_ended"])
	order.clear()
	await use(switch)
	starts.last("use").finish()
	await settle()
	expect_eq(order, opening + ["state_changed", "use_ended"])


func test_an_event_tag_reaches_the_interactor_on_the_server_only():
	var switch = await add_switch([{id = &"eat", event_tag = &"Food.Apple"}, {id = &"look"}])
	var events = copies(hand).map(func(copy): return watch(copy.event_received))
	await use_option(switch, &"look")
	await use_option(switch, &"eat")
	expect_eq(
		events.map(func(recorder): return recorder.all("tag")),
		copies(hand).map(func(copy): return [&"Food.Apple"] if copy == server(hand) else [])
	)
	var done = events[copies(hand).find(server(hand))].calls[0][1]
	expect_eq([done.target, done.option.id], [server(switch), &"eat"])


func test_use_events_reach_other_machines_only_if_broadcast():
	var switch = await add_switch([{id = &"wind", ability = task}])
	var its = switch.interactable
	var recorders = [its.use_started, its.interacted, its.use_ended].map(watch)
	for broadcast in [false, true]:
		configure(its, {broadcast_events = broadcast})
		await use(switch)
		hand.cancel_use()
		await settle()
	var times = 2 if mode == "offline" else 1
	expect_eq(recorders.map(func(recorder): return recorder.count), [times, times, times])
	expect_eq(recorders[2].calls.back(), [hand, its.options[0], true])
	expect_eq(recorders[1].calls.back(), [hand, its.options[0]])


func test_an_ability_with_no_script_runs_on_only_if_it_can_be_interrupted():
	var brief = {id = &"brief", ability = InteractionAbility.new()}
	var lasting = {id = &"lasting", interruption = InteractionOption.INTERRUPT_ON_RELEASE}
	var crank = await add_switch([brief, lasting.merged(brief)])
	expect_answer(await use_option(crank, &"brief"), ACCEPTED)
	expect_unused(crank)
	await use_option(crank, &"lasting")
	expect_in_use(crank)


func test_an_ability_may_finish_as_it_starts():
	task.began.connect(func(running): running.finish())
	await add_switch([{ability = task}])
	var story = press()
	await settle()
	expect_eq(story.lines, ["use_started", "action_completed", "use_ended"])
	expect_eq([story.interruptions, starts.last("use").is_running()], [[false], false])


func test_a_late_or_second_finish_leaves_the_next_use_alone():
	var switch = await add_switch([{ability = task, next_state = &"done"}])
	var endings = watch(server(switch).interactable.use_ended)
	task.stopped.connect(func(running): running.finish())
	await use(switch)
	hand.cancel_use()
	await settle()
	await use(switch)
	var both = starts.all("use")
	both[0].finish()
	await settle()
	expect_in_use(switch)
	expect_eq([both[0].is_running(), switch.interactable.state], [false, &""])
	both[1].finish()
	both[1].finish()
	await settle()
	expect_eq(endings.all("interrupted"), [true, false])


func test_one_ability_runs_for_two_players_with_separate_data():
	var stops = watch(task.stopped)
	task.began.connect(func(running): running.data = running.pawn.name)
	var mine = place_switch([{ability = task}])
	var theirs = place_switch([{ability = task}], {}, AHEAD + Vector3(0.7, 0, 0))
	var rival = await add_rival()
	await use(mine)
	await use(theirs, rival)
	hand.cancel_use()
	await settle()
	expect_eq(stops.all("use").map(func(running): return running.data), [pawn.name])
	expect_eq(server(hand).query_data, null)
	expect_in_use(theirs, rival)


func test_a_use_that_outlives_its_nodes_is_harmless():
	var switch = await add_switch([{ability = task}])
	await use(switch)
	var running = starts.last("use")
	server(switch).free()
	for copy in copies(pawn):
		copy.free()
	await settle()
	running.finish()
	expect_eq([running.target, running.pawn, running.interactor], [null, null, null])
	expect_eq([running.actor, running.is_running()], [null, false])


func _note(...arguments):
	arguments[-2].append(arguments[-1])
