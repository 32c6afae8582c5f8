extends TrafficCase
## More moves than [code]stream_budget[/code] lets through.

const BUDGET := 3000.0
const NEAR_CORNER := Vector3(1, 1, 1)
const FAR_CORNER := Vector3(50, 1, 1)


func before_each():
	await super()
	set_limit("stream_budget", BUDGET)


func test_each_client_gets_its_budget_and_no_more():
	var watcher = await add_client()
	launch(await add_crates(60, FAR_CORNER))
	for budget in [BUDGET, 2.0 * BUDGET]:
		set_limit("stream_budget", budget)
		await seconds(0.3)
		var lanes = [stage.local.wire.down, watcher.wire.down]
		var starts = lanes.map(func(lane): return lane.history.size())
		await seconds(1.0)
		for i in lanes.size():
			var sent = Payloads.size_of(Payloads.of(lanes[i], starts[i], UNRELIABLE))
			# What was saved up before the second may be spent in it: a tick's worth here.
			expect_less(sent, budget * (1.0 + TICK), "bytes in a second")
			expect_more(sent, 0.8 * budget, "bytes in a second")


func test_near_items_come_first_and_far_ones_still_get_their_turn():
	var near = await add_crates(4, NEAR_CORNER)
	var far = await add_crates(60, FAR_CORNER)
	launch(near + far)
	await seconds(1.0)
	var lags = await _find_worst_lags([near, far])
	expect_less(lags[0], 0.6 * lags[1], "seconds behind, near")
	expect_less(lags[1], 1.0, "seconds behind, far")


func test_near_means_near_to_that_clients_pawn():
	var here = await add_crates(30, NEAR_CORNER)
	var there = await add_crates(30, FAR_CORNER)
	pawn.position = FAR_CORNER + Vector3(-1, -1, -1)
	launch(here + there)
	await seconds(1.0)
	var lags = await _find_worst_lags([there, here])
	expect_less(lags[0], 0.6 * lags[1], "seconds behind, beside the pawn")


func test_every_resting_pose_arrives_exactly():
	var crates = await add_crates(60, FAR_CORNER)
	set_limit("stream_budget", 1000.0)
	Stage.apply(stage.local.wire, {lag = 0.075, jitter = 0.03, loss = 0.3})
	launch(crates)
	await seconds(0.7)
	halt(crates)
	await seconds(1.0)
	for crate in crates:
		expect_more(crate.position.y, 1.5, "height")
		expect_everywhere_at(crate, crate.transform, 1e-4)


## For each group of rising crates, the most seconds by which the player sees one of them late.
func _find_worst_lags(groups):
	var worst = groups.map(func(_group): return 0.0)
	for frame in 20:
		await frames(3)
		for i in groups.size():
			for crate in groups[i]:
				var seen = stage.copy(crate, stage.local)
				worst[i] = maxf(worst[i], crate.position.y - seen.position.y)
	return worst
