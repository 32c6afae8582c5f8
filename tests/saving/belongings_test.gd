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


func test_one_that_was_dropped_in_an_earlier_run_is_not_taken_for_a_new_one() -> void:
	server(inventory).item_parent = truth.get_node("Loot")
	server(inventory).store(truth.get_node("Gun"), 0)
	var own := save(server(pawn))
	restore(own, server(pawn))
	var parts := String(server(inventory).get_item(0).name).split("_")
	# What the next load would be named, in another run.
	parts[1] = str(int(parts[1]) + 1)
	spawn(GUN, "_".join(parts.slice(0, 2)), Vector3(1, 0.075, 1))
	await settle()
	var level := save()
	var before := count_items()
	renew_cabin()
	server(inventory).item_parent = truth.get_node("Loot")
	restore(own, server(pawn))
	restore(level)
	await settle()
	expect_eq(count_items(), before, "items")


func test_what_two_players_carry_belongs_to_the_first() -> void:
	var crate := cabin.get_node("Crate")
	configure(crate, with_profile({sharing = ManipulationProfile.SHARING_SHARED}))
	var rival := await add_player(stage.local)
	expect_answer(await grab(crate), ACCEPTED)
	expect_answer(await grab(crate, rival), ACCEPTED)
	expect_eq(save(server(pawn)).targets.keys(), ["@1"], "the first player's")
	expect_eq(save(server(rival.find_pawn())).targets, {}, "the second player's")
	var root := stage.server.level
	var data := save(root)
	await drop()
	restore(data, root)
	expect_eq(difference(save(root), data), "", "difference")
	await settle()
	expect_eq(crate.manipulation.get_hand_count(), 2, "hands")


func test_a_part_in_another_players_pocket_is_only_theirs() -> void:
	var gun := spawn(LOADED_GUN, "Found", Vector3(1, 1, 1))
	var rival := await add_rival()
	var pockets := place_node(InteractionInventory, rival.find_pawn())
	await settle()
	expect(server(pockets).store(gun.get_node("Mag")) and server(inventory).store(gun), "storing")
	expect_eq(save(server(pawn)).gone, ["@1/Mag"], "what the gun has lost")
	expect_eq(save(server(rival.find_pawn())).targets.keys(), ["@1"], "the other's")


func test_a_jointed_body_that_is_held_stays_in_the_level() -> void:
	var joint := PinJoint3D.new()
	joint.position = truth.get_node("Crate").position + Vector3.UP * 0.3
	truth.add_child(joint)
	joint.node_a = joint.get_path_to(truth.get_node("Crate"))
	tolerate_error("has a joint", 2)
	expect_answer(await grab(cabin.get_node("Crate")), ACCEPTED)
	expect_eq([save().gone, save(server(pawn)).targets], [[], {}], "gone, and belongings")


func test_they_are_saved_whole_when_the_pawn_and_the_level_are_about_to_be_freed() -> void:
	await pack()
	var before := [save(), save(server(pawn))]
	truth.queue_free()
	server(pawn).queue_free()
	expect_eq(difference(save(), before[0]), "", "the level")
	expect_eq(difference(save(server(pawn)), before[1]), "", "the belongings")


func test_the_wrong_kind_of_root_is_refused() -> void:
	await pack()
	expect_error("The save is of a level")
	expect_eq(InteractionSystem.load_state(server(pawn), save()), ERR_INVALID_PARAMETER)
	expect_error("The save is of a player")
	expect_eq(InteractionSystem.load_state(truth, save(server(pawn))), ERR_INVALID_PARAMETER)
	expect_packed(inventory, hand)


func test_a_pawn_that_comes_with_its_level_is_told_to_wait_for_that() -> void:
	server(hand).give_item(truth.get_node("Gun"))
	var data := save(server(pawn))
	var level := Node3D.new()
	level.name = "Next"
	var next: Pawn = PAWN.instantiate()
	var results := []
	level.add_child(next)
	for node: Node in [next, level]:
		node.ready.connect(func(): results.append(InteractionSystem.load_state(next, data)))
	expect_error("Call this in the level's _ready()")
	stage.server.level.add_child(level)
	expect_eq(results, [ERR_BUSY, OK], "results")
	expect(next.hand.get_held_target() != null, "the hand to have the gun")
