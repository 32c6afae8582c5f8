extends TrafficCase
## The settings under [code]interaction_system/debug/[/code], over a link that is itself perfect.

const PREFIX := "interaction_system/debug/simulated_"


func before_each():
	await super()
	Stage.apply(stage.local.wire, {lag = 0.0, jitter = 0.0})


func after_each():
	_simulate({lag = 0.0, jitter = 0.0, loss = 0.0})
	super()


func test_it_is_off_by_default():
	for setting in ["lag", "jitter", "loss"]:
		expect_eq(ProjectSettings.property_get_revert(PREFIX + setting), 0.0, setting)


func test_lag_adds_half_to_each_way_until_it_is_turned_off():
	var door = await add_door()
	var plain = await _time_use(door)
	_simulate({lag = 0.4})
	var slow = await _time_use(door)
	expect_near(slow[0] - plain[0], 0.2, 1.5 * TICK, "seconds more to the server")
	expect_near(slow[1] - plain[1], 0.2, 1.5 * TICK, "seconds more back")
	_simulate({lag = 0.0})
	await seconds(0.3)
	expect_eq(await _time_use(door), plain, "seconds")


func test_jitter_varies_each_way_within_its_bound():
	var door = await add_door()
	var plain = await _time_use(door)
	_simulate({jitter = 0.1})
	var extras = []
	for attempt in 8:
		var times = await _time_use(door)
		extras += [times[0] - plain[0], times[1] - plain[1]]
	expect_less(extras.max(), 0.1 + 1.5 * TICK, "the most seconds added")
	expect_more(extras.max() - extras.min(), 1.5 * TICK, "their spread")


func test_loss_takes_its_share_of_the_poses():
	configure(hand, {pose_replication_hz = 60.0})
	var lane = stage.local.wire.up
	var counts = []
	for loss in [0.0, 0.5]:
		_simulate({loss = loss})
		var start = lane.history.size()
		await during(4.0, func(time): pawn.camera.rotation.y = time)
		counts.append(Payloads.of(lane, start, UNRELIABLE).size())
	# The simulator has no seed. This is six standard deviations of 240 packets.
	expect_near(float(counts[1]) / counts[0], 0.5, 0.2, "the share that left")


func test_a_lost_reliable_packet_comes_a_round_trip_late():
	var door = await add_door()
	var plain = await _time_use(door)
	_simulate({lag = 0.1, loss = 1.0})
	var lossy = await _time_use(door)
	for way in 2:
		expect_near(lossy[way] - plain[way], 0.15, 1.5 * TICK, "seconds more")


func test_incoming_snapshots_are_lost_too():
	var crates = await add_crates(1, ASIDE)
	_simulate({loss = 1.0})
	launch(crates)
	await seconds(1.0)
	expect_less(stage.copy(crates[0], stage.local).position.y, ASIDE.y + 0.1, "height")
	halt(crates)
	await seconds(0.5)
	expect_everywhere_at(crates[0], crates[0].transform)


func test_the_servers_own_player_is_not_delayed():
	var door = await add_door()
	var hosts_hand = await add_player(stage.server)
	_simulate({lag = 0.4})
	var answers = watch(hosts_hand.action_completed)
	await frames(2)
	hosts_hand.request_interaction_with(server(door))
	expect_less(await until(func(): return answers.count > 0), 2.5 * TICK, "seconds")


func _simulate(conditions):
	for setting in conditions:
		ProjectSettings.set_setting(PREFIX + setting, conditions[setting])


## The seconds of game time that a use takes to the server, and that its answer takes back.
func _time_use(door):
	await seconds(0.1)
	var uses = watch(server(door).interactable.interacted)
	var answers = watch(hand.action_completed)
	hand.request_interaction_with(door)
	return [
		await until(func(): return uses.count > 0), await until(func(): return answers.count > 0)
	]
