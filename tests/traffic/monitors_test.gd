extends TrafficCase
## The debugger's monitors, against what the link really carried.


func test_they_show_the_last_seconds_traffic_of_all_machines():
	# A packet that is under way as the second ends would be sent in it, and received in the next.
	Stage.apply(stage.local.wire, {lag = 0.0, jitter = 0.0})
	launch(await add_crates(10, Vector3(3, 2, 3)))
	await seconds(0.3)
	await _start_of_second()
	var lanes = [stage.local.wire.up, stage.local.wire.down]
	var starts = lanes.map(func(lane): return lane.history.size())
	await seconds(1.0)
	var payloads = Payloads.of(lanes[0], starts[0]) + Payloads.of(lanes[1], starts[1])
	await frames(2)
	expect_more(payloads.size(), 30, "packets")
	for direction in ["sent", "received"]:
		var bytes = Payloads.size_of(payloads)
		expect_near(_read("bytes_" + direction), bytes, 0.05 * bytes, "bytes " + direction)
		expect_near(_read("packets_" + direction), payloads.size(), 2.0, "packets " + direction)


func test_they_fall_to_zero_with_the_connection():
	await seconds(2.0)
	expect_more(_read("bytes_sent"), 0.0, "bytes")
	stage.local.hang_up()
	await seconds(2.2)
	for monitor in ["bytes_sent", "bytes_received", "packets_sent", "packets_received"]:
		expect_eq(_read(monitor), 0.0, monitor)
	expect_eq(_read("interpolation_delay_ms"), 0.0, "delay")


func test_the_interpolation_delay_rises_with_loss():
	expect_near(_read("interpolation_delay_ms"), 80.0, 0.01, "milliseconds at first")
	launch(await add_crates(1, ASIDE))
	Stage.apply(stage.local.wire, {jitter = 0.03, loss = 0.4})
	await seconds(2.0)
	expect_more(_read("interpolation_delay_ms"), 100.0, "milliseconds")
	expect_less(_read("interpolation_delay_ms"), 250.01, "milliseconds")


func _read(monitor):
	return Performance.get_custom_monitor("InteractionSystem/" + monitor)


func _start_of_second():
	await until(func(): return Engine.get_physics_frames() % Engine.physics_ticks_per_second == 0)
