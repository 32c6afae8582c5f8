extends KitCase
## Whatever happens to a player or an inventory, each item is in exactly one place.


func add_rival_with_pockets(settings := {}) -> Array:
	var rival := await add_rival(roughen(Wire.new()))
	var its := place_node(InteractionInventory, rival.find_pawn(), settings)
	await frames(2)
	return [rival, stage.copy(its, stage.local)]


func test_two_players_and_one_chest_slot() -> void:
	var rival := await add_rival(roughen(Wire.new()))
	var chest := place_node(InteractionInventory, null, {slot_count = 1})
	for copy: InteractorNode in copies(hand) + copies(rival):
		copy.stow_inventory = stage.copy(chest, stage.machine_of(copy))
	var items := await add_items(2, null)
	server(hand).give_item(server(items[0]))
	server(rival).give_item(server(items[1]))
	await settle()
	hand.request_stow()
	rival.request_stow()
	await settle()
	var winner := items.find(chest.get_item(0))
	expect_stowed(items[winner], 0, chest)
	expect_held(items[1 - winner], [rival, hand][winner])
	expect_out(items[1 - winner])
	await drop([rival, hand][winner])
	hand.request_equip(0)
	rival.request_equip(0)
	await settle()
	var holders := [hand, rival].filter(func(one): return one.get_held_target() != null)
	if expect_eq(holders.size(), 1, "holders"):
		expect_held(items[winner], holders[0])
		expect_out(items[winner])


func test_a_stow_that_crosses_a_hand_over() -> void:
	var rival := await add_rival(roughen(Wire.new()))
	var crate := await add_crate(
		AHEAD, with_profile({sharing = ManipulationProfile.SHARING_HAND_OVER})
	)
	var outcomes := {}
	for delay in range(-6, 7, 3):
		server(crate).manipulation.reset_manipulation()
		await settle()
		await grab(crate)
		var moves := [hand.request_stow, rival.request_grab_target.bind(_seen_by(rival, crate))]
		moves[int(delay < 0)].call()
		await frames(absi(delay))
		moves[int(delay >= 0)].call()
		await settle()
		outcomes[crate.manipulation.is_stowed()] = true
		if crate.manipulation.is_stowed():
			expect_stowed(crate, 0)
			expect_empty(rival)
		else:
			expect_held(crate, rival)
			expect_out(crate)
			expect_eq(inventory.get_item(0), null, "the slot")
	expect_eq(outcomes.size(), 2, "kinds of outcome")


func test_a_player_who_leaves_at_any_moment_drops_everything_in_a_pile() -> void:
	for delay in [0, 5, 30]:
		var pair := await add_rival_with_pockets()
		var items := await add_items(3, pair[1])
		var at: Vector3 = pair[1].global_position
		var pawns := copies(pair[0].find_pawn())
		pair[0].request_equip(1)
		await frames(delay)
		if mode == "client":
			stage.machine_of(pair[0]).hang_up()
			await frames(delay)
		for copy: Node in pawns:
			copy.free()
		await settle()
		await seconds(0.5)
		for item: Prop in items:
			expect_free(item)
			expect_out(item)
			expect_near(item.global_position, at + Vector3.UP * 0.5, 0.7, "where it was")
			expect_more(item.global_position.y, 0.1, "height")


func test_with_drop_on_exit_off_the_items_go_with_the_player() -> void:
	var pair := await add_rival_with_pockets({drop_on_exit = false})
	var items := await add_items(2, pair[1])
	await equip(0, pair[0])
	var all := copies(items[0]) + copies(items[1])
	for copy: Node in copies(pair[0].find_pawn()):
		copy.queue_free()
	await settle()
	expect(not all.any(func(copy): return is_instance_valid(copy)), "all to be freed")


func test_a_player_who_is_cut_off_keeps_what_was_equipped() -> void:
	var item: Prop = (await add_items(1))[0]
	await equip(0)
	hand.set_tracking_valid(false)
	await seconds(0.3)
	await settle()
	expect_stowed(item, 0)


func test_an_item_that_goes_back_to_its_slot_is_no_longer_reserved() -> void:
	var item: Node = (await add_items(1))[0]
	await equip(0)
	var other := await add_near_hand(Vector3(0.3, 1.2, -0.5))
	var crate := await add_crate(ASIDE)
	expect(server(other).give_item(server(crate)), "the crate to be given")
	expect(InteractionSystem.reserve_linked(server(item), server(crate)), "a reservation")
	copies(hand).map(func(copy: Node): copy.free())
	await settle()
	expect_stowed(item, 0)
	expect(not InteractionSystem.release_linked(server(item), server(crate)), "it to have ended")


func test_a_client_that_loses_its_server_keeps_its_inventory() -> void:
	var items := await add_items(2)
	await equip(1)
	if mode == "client":
		stage.local.hang_up()
	await settle()
	hand.request_equip(0)
	await settle()
	expect_eq([hand.get_held_target(), inventory.get_item(1)], items, "held and stowed")
	expect(items[1].manipulation.is_stowed() and not items[1].visible, "the other to be away")


func test_a_freed_or_pooled_item_leaves_its_slot() -> void:
	var items := await add_items(2)
	var changes := watch(inventory.slot_changed)
	server(items[0]).queue_free()
	var put_back := take_out(items[1], [stage.server])
	await settle()
	expect_eq([inventory.get_item(0), inventory.get_item(1)], [null, null], "slots")
	expect_eq(changes.all("item"), [null, null], "slot_changed")
	put_back.call()
	await settle()
	expect_free(items[1])
	expect_out(items[1])


func test_a_chunk_that_leaves_the_tree_comes_back_as_it_was() -> void:
	var chunk := place_node(Node3D)
	var chest := place_node(InteractionInventory, chunk)
	var inside := stage.place(CRATE, chunk)
	var outside: Prop = (await add_items(1, null))[0]
	server(chest).store(server(inside))
	server(chest).store(server(outside))
	await settle()
	var put_back := take_out(chunk)
	await settle()
	put_back.call()
	await settle()
	expect_stowed(inside, 0, chest)
	expect_stowed(outside, 1, chest)
	var chunks := copies(chunk)
	take_out(chunk)
	await settle()
	chunks.map(func(copy): copy.free())
	await settle()
	expect_free(outside)
	expect_out(outside)


func test_a_late_joiner_and_a_copy_see_it_right() -> void:
	var items := await add_items(2)
	await equip(1)
	if mode == "offline":
		stage.host()
	await add_client()
	await settle()
	expect_stowed(items[0], 0)
	expect_held(items[1])
	var copy: Prop = server(items[0]).duplicate()
	copy.name = "Copy"
	stage.server.level.add_child(copy)
	await frames(2)
	expect(copy.visible and is_solid(copy) and not copy.freeze, "the copy to be an ordinary item")
