extends KitCase
## A hand stows and equips.


func test_a_held_item_is_put_away_on_every_peer() -> void:
	var crate := await hold_crate()
	var endings := watch(server(crate).manipulation.grip_ended)
	var changes := copies(crate).map(func(copy): return watch(copy.manipulation.stowed_changed))
	var slots := copies(inventory).map(func(copy): return watch(copy.slot_changed))
	expect_answer(await stow(), ACCEPTED)
	expect_stowed(crate, 0)
	expect_empty()
	expect_dropped(endings, InteractionSystem.RELEASE_STOWED)
	for index in changes.size():
		expect_eq(changes[index].calls, [[true]], "stowed_changed")
		expect_eq(slots[index].calls, [[0, copies(crate)[index]]], "slot_changed")
	expect_eq(InteractionSystem.find_owning_pawn(server(crate)), server(pawn), "owner")


func test_an_equipped_item_keeps_its_slot_until_it_is_dropped() -> void:
	configure(hand, {grab_offset = Vector3(0, -0.3, -1), equip_offset = Vector3(0.3, 0, 0.2)})
	var items := await add_items(2)
	expect_answer(await equip(1), ACCEPTED)
	expect_held(items[1])
	expect_out(items[1])
	for copy: InteractorNode in copies(hand):
		expect_eq(copy.get_equipped_slot(), 1, "equipped slot")
		expect_near(in_palm(copy.get_held_target(), copy).origin, Vector3(0.3, -0.3, -0.8), 0.005)
	expect_answer(await equip(0), ACCEPTED)
	expect_held(items[0])
	expect_stowed(items[1], 1)
	expect_answer(await drop(), ACCEPTED)
	expect_free(items[0])
	for copy: InteractionInventory in copies(inventory):
		expect_eq(copy.get_item(0), null, "the dropped item's slot")
	expect_eq(hand.get_equipped_slot(), -1, "equipped slot")


func test_an_empty_slot_empties_the_hand_and_the_same_slot_changes_nothing() -> void:
	var item: Prop = (await add_items(1))[0]
	await equip(0)
	var endings := watch(server(item).manipulation.grip_ended)
	expect_answer(await equip(0), ACCEPTED)
	expect_eq(endings.count, 0, "endings")
	expect_answer(await equip(3), ACCEPTED)
	expect_empty()
	expect_stowed(item, 0)


func test_an_item_is_moved_to_another_slot_unless_that_is_taken() -> void:
	var items := await add_items(2)
	await equip(0)
	expect_answer(await stow(1), InteractionSystem.REJECT_NO_ROOM)
	expect_held(items[0])
	expect_out(items[0])
	expect_answer(await stow(3), ACCEPTED)
	expect_stowed(items[0], 3)
	expect_eq(inventory.get_item(0), null, "the old slot")


func test_a_held_item_gets_a_slot_and_stays_as_it_was_taken() -> void:
	await add_items(1)
	var crate := await add_crate()
	await grab(crate)
	var before := in_palm(crate)
	var endings := watch(server(crate).manipulation.grip_ended)
	expect_answer(await ask(hand.request_assign_slot.bind(0)), InteractionSystem.REJECT_NO_ROOM)
	for slot: int in [2, 1]:
		expect_answer(await ask(hand.request_assign_slot.bind(slot)), ACCEPTED)
		await settle()
		expect_eq(server(hand).get_equipped_slot(), slot, "the equipped slot")
	expect_eq([inventory.get_item(1), inventory.get_item(2)], [crate, null], "the slots")
	expect_near(in_palm(crate), before, 0.001, "the grip")
	expect_eq(endings.count, 0, "grips that ended")
	await stow()
	await settle()
	expect_stowed(crate, 1)
	var answer := await ask(hand.request_assign_slot.bind(2))
	expect_answer(answer, InteractionSystem.REJECT_INVALID_TARGET)


func test_a_full_inventory_leaves_the_item_in_the_hand() -> void:
	await add_items(4)
	var crate := await hold_crate()
	expect_answer(await stow(), InteractionSystem.REJECT_NO_ROOM)
	expect_answer(await equip(2), InteractionSystem.REJECT_NO_ROOM)
	expect_eq(hand.get_refusal_text(), "There is no room for it.", "refusal")
	expect_held(crate)


func test_stowing_and_equipping_show_within_one_tick() -> void:
	var items := await add_items(2)
	await equip(0)
	hand.request_equip(1)
	expect_eq(hand.get_equipped_slot(), 1, "equipped slot at once")
	expect_eq(hand.get_requested_target(), items[1], "requested target at once")
	await frames()
	expect_eq([items[0].visible, items[1].visible], [false, true], "visible")
	expect_near(in_palm(items[1]), Transform3D.IDENTITY, 0.001, "in the palm")
	hand.request_stow()
	await frames()
	var changes := items.map(func(item): return watch(item.visibility_changed))
	expect_eq([items[0].visible, items[1].visible], [false, false], "visible")
	await settle()
	expect_eq(changes.map(func(seen): return seen.count), [0, 0], "later changes")


func test_switching_ten_times_a_second_while_running_is_never_refused() -> void:
	configure(hand, {grab_offset = Vector3(0.3, -0.3, -0.7)})
	var items := await add_items(2) + await add_items(1, inventory, with_profile(PHYSICS))
	var answers := watch(hand.action_completed)
	var wrong_frames := 0
	for frame in 360:
		pawn.rotate_y(0.02)
		pawn.position += -pawn.basis.z * 6.0 * TICK
		var slot := floori(frame / 6.0) % 3
		if frame % 6 == 0:
			hand.request_equip(slot)
		await frames()
		var shown := items.filter(func(item): return item.visible)
		var is_near: bool = items[slot].global_position.distance_to(hand.global_position) < 1.2
		wrong_frames += int(shown != [items[slot]] or not is_near)
	await settle()
	expect_eq(answers.all("accepted").count(true), 60, "accepted")
	expect_eq(wrong_frames, 0, "frames with the wrong item, or with it somewhere else")
	expect_held(items[2])
	expect_stowed(items[0], 0)


func test_a_refused_prediction_goes_back() -> void:
	var crate := await hold_crate()
	var before := in_palm(crate)
	server(inventory).maximum_mass = 0.5
	expect_answer(await stow(), InteractionSystem.REJECT_NO_ROOM)
	expect_held(crate)
	expect_out(crate)
	expect_near(in_palm(crate), before, 0.002, "in the palm")
	server(inventory).maximum_mass = 0.0
	await stow()
	server(crate).manipulation.grab_enabled = false
	expect_answer(await equip(0), InteractionSystem.REJECT_UNAVAILABLE)
	expect_stowed(crate, 0)
	expect_empty()


func test_an_item_is_dropped_and_another_equipped_before_any_answer() -> void:
	var items := await add_items(2)
	var answers := watch(hand.action_completed)
	hand.request_equip(0)
	hand.request_release()
	hand.request_equip(1)
	await settle()
	expect_eq(answers.all("accepted"), [true, true, true], "accepted")
	expect_held(items[1])
	expect_out(items[0])
	expect_eq(inventory.get_item(0), null, "the dropped item's slot")


func test_a_request_with_no_inventory_or_no_such_slot_names_the_cause() -> void:
	expect_answer(await stow(), InteractionSystem.REJECT_INVALID_TARGET)
	expect_error("request_equip() takes a slot from 0 to 3, not 4")
	expect_answer(await equip(4), InteractionSystem.REJECT_INVALID_TARGET)
	inventory.free()
	expect_error("request_stow() needs an InteractionInventory")
	expect_answer(await stow(), InteractionSystem.REJECT_UNAVAILABLE)


func test_a_chosen_bag_is_closed_while_another_player_has_it() -> void:
	var bag := await add_crate(ASIDE)
	var inside := place_node(InteractionInventory, bag)
	await add_items(1, inside)
	for copy: InteractorNode in copies(hand):
		copy.stow_inventory = stage.copy(inside, stage.machine_of(copy))
	var rival := await add_rival()
	expect(server(rival).give_item(server(bag)), "the rival to get the bag")
	await settle()
	expect_answer(await equip(0), InteractionSystem.REJECT_UNAVAILABLE)
	server(rival).cancel_grip()
	await settle()
	expect_answer(await equip(0), ACCEPTED)


func test_a_chosen_inventory_comes_before_the_first() -> void:
	var belt := place_node(InteractionInventory, pawn)
	for copy: InteractorNode in copies(hand):
		copy.stow_inventory = stage.copy(belt, stage.machine_of(copy))
	var crate := await hold_crate()
	await stow()
	expect_eq(hand.find_inventory(), belt, "the inventory in force")
	expect_stowed(crate, 0, belt)
