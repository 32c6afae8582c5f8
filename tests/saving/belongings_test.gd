extends SaveCase
## What a player carries is saved with the pawn, and not with the level.


func pack() -> void:
	var gun: Prop = truth.get_node("Gun")
	gun.interactable.set_shared_value(&"ammo", 5)
	gun.get_node("Slide").manipulation.set_handle_value(0.02)
	truth.get_node("Table/Stand").undock()
	truth.get_node("Trophy").manipulation.attach_to_surface(gun.get_node("Well"))
	server(inventory).store(gun, 3)
	server(inventory).store(truth.get_node("Crate"), 1)
	await settle()
	await equip(1)


func expect_packed(pockets: InteractionInventory, by: InteractorNode) -> void:
	for copy: InteractionInventory in copies(pockets):
		var gun: Prop = copy.get_item(3)
		if expect(gun != null and gun.manipulation.is_stowed(), "a stowed gun"):
			expect_eq(gun.interactable.get_shared_value(&"ammo"), 5, "ammo")
			expect_near(gun.get_node("Slide").manipulation.get_handle_value(), 0.02)
			expect(not gun.get_node("Well").get_occupant().visible, "its rider to be away too")
	expect_held(stage.copy(server(pockets).get_item(1), stage.local), by)
	expect_eq(by.get_equipped_slot(), 1, "equipped slot")


func count_items() -> Array:
	var count := func(machine):
		return machine.level.find_children("*", "RigidBody3D", true, false).size()
	return stage.get_audience().map(count)


func test_a_level_and_its_player_load_in_either_order_with_nothing_doubled() -> void:
	await pack()
	var before := count_items()
	var saves := [[save(), null], [save(server(pawn)), server(pawn)]]
	expect_eq(saves[0][0].gone, ["Crate", "Gun", "Trophy"], "carried off")
	for is_fresh: bool in [false, true, false]:
		if is_fresh:
			renew_cabin()
		saves.reverse()
		for step: Array in saves:
			restore(JSON.parse_string(JSON.stringify(step[0])), step[1] if step[1] else truth)
		for step: Array in saves:
			expect_eq(difference(save(step[1] if step[1] else truth), step[0]), "", "difference")
		await settle()
		expect_packed(inventory, hand)
		expect_eq(count_items(), before, "items")


func test_they_load_onto_another_pawn_under_its_item_parent() -> void:
	configure(inventory, {name = "Pockets"})
	await settle()
	await pack()
	var data := save(server(pawn))
	var rival := await add_rival()
	var pockets := place_node(InteractionInventory, rival.find_pawn(), {name = "Pockets"})
	server(pockets).item_parent = truth.get_node("Loot")
	restore(data, server(rival.find_pawn()))
	await settle()
	expect_packed(pockets, rival)
	expect_eq(cabin.get_node("Loot").get_child_count(), 3, "items under item_parent")


func test_a_pawn_with_no_place_for_them_drops_them() -> void:
	await pack()
	var data := save(server(pawn))
	var rival := await add_rival()
	var before := count_items()
	expect_error("lacks", inventory.name)
	restore(data, server(rival.find_pawn()))
	await settle()
	expect_eq(count_items(), before.map(func(count): return count + 3), "items")
	expect(rival.get_held_target() != null, "the hand to have its item")


func test_a_save_from_before_the_theft_takes_the_item_back() -> void:
	var data := save()
	await pack()
	restore(data)
	await settle()
	expect_empty()
	expect_eq(inventory.get_total_mass(), 0.0, "mass")
	expect_out(cabin.get_node("Gun"))
	expect_out(cabin.get_node("Trophy"))


func test_an_item_with_no_scene_stays_in_the_levels_save() -> void:
	var stone := place_box(RigidBody3D, ASIDE, Vector3.ONE * 0.1, {}, cabin)
	await frames(2)
	server(inventory).store(server(stone))
	expect_error("is no instance of a scene file")
	expect_eq(save(server(pawn)).targets, {}, "belongings")
	expect(str(stone.name) in save().targets and save().gone.is_empty(), "the level to keep it")
