extends TrafficCase
## What rest, holding and joining cost.

const CORNER := Vector3(3, 2, 3)


func test_items_that_have_come_to_rest_cost_nothing():
	var wire = stage.local.wire
	hand.free()
	var crates = await add_crates(20, CORNER)
	for crate in crates:
		crate.gravity_scale = 1.0
		crate.position.y = 0.4
	var falling = await count_bytes([wire.down], seconds.bind(2.0))
	expect_more(falling[0], 20 * 5 * 5, "bytes while they fall")
	expect_eq(await count_bytes([wire.down, wire.up], seconds.bind(2.0)), [0, 0], "bytes at rest")


func test_a_directly_held_item_adds_nothing_to_its_hands_poses():
	var crate = await add_crate()
	var watcher = await add_client(Wire.new(0.03, 0.0))
	stage.local.wire.jitter = 0.0
	var lanes = [stage.local.wire.up, stage.local.wire.down, watcher.wire.down]
	await settle()
	var empty = await count_bytes(lanes, _wave)
	await grab(crate)
	expect_held(crate)
	var full = await count_bytes(lanes, _wave)
	for i in lanes.size():
		expect_less(full[i], empty[i] + 1, "bytes " + ["up", "down", "to the watcher"][i])
	expect_more(empty[2], 300, "bytes to the watcher")
	expect_eq(empty[1], 0, "bytes to the holder")
	expect_everywhere_at(crate, crate.transform)


func test_stowed_items_cost_nothing_while_their_inventory_moves():
	var wire = stage.local.wire
	hand.free()
	var inventory = server(
		stage.place(func(): return InteractionInventory.new(), pawn, {slot_count = 200})
	)
	var crates = await add_crates(200, CORNER)
	launch(crates)
	expect(crates.all(inventory.store), "all to be stored")
	await seconds(1.0)
	var walk = during.bind(2.0, func(time): pawn.position.x = 3.0 * time)
	expect_eq(await count_bytes([wire.down, wire.up], walk), [0, 0], "bytes")
	await seconds(1.0)
	expect_near(crates[-1].global_position, inventory.global_position, 0.01, "where they are")


func test_joining_costs_by_what_has_changed():
	var bare = await _count_join()
	var crates = await add_crates(200, CORNER)
	expect_eq(await _count_join(), bare, "bytes with 200 untouched items")
	var costs = []
	for batch in [crates.slice(0, 10), crates.slice(10, 20)]:
		for crate in batch:
			crate.position.y += 1.0
		await seconds(0.3)
		costs.append(await _count_join() - bare)
	expect_near(costs[1], 2 * costs[0], 0.1 * costs[0], "bytes for 20 moved items")
	expect_less(costs[0], 10 * 64, "bytes for 10")


func test_no_packet_is_over_1200_bytes():
	set_limit("stream_budget", 1e6)
	var crates = await add_crates(200, CORNER)
	launch(crates)
	await seconds(0.2)
	var late = await add_client()
	await seconds(0.2)
	halt(crates)
	await seconds(0.3)
	for machine in [stage.local, late]:
		for kind in [MultiplayerPeer.TRANSFER_MODE_RELIABLE, UNRELIABLE]:
			var sizes = Payloads.of(machine.wire.down, 0, kind).map(func(one): return one.size())
			expect_more(sizes.max(), 1100, "the largest packet")
			expect_less(sizes.max(), 1201, "the largest packet")


func _wave():
	await during(1.0, func(time): pawn.camera.rotation.y = 0.5 * sin(TAU * time))
	pawn.camera.rotation.y = 0.0
	await seconds(0.5)


## The reliable bytes that a client is sent when it joins. It then leaves.
func _count_join():
	var late = await add_client()
	await seconds(0.3)
	var payloads = Payloads.of(late.wire.down, 0, MultiplayerPeer.TRANSFER_MODE_RELIABLE)
	late.hang_up()
	stage.machines.erase(late)
	late.shut_down()
	return Payloads.size_of(payloads)
