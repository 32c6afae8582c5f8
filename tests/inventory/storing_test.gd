extends KitCase
## The server stores, ejects and gives.


func add_chest(settings := {}) -> InteractionInventory:
	var box := place_box(StaticBody3D, Vector3(2, 0.25, 0), Vector3(0.8, 0.5, 0.5))
	var chest := place_node(InteractionInventory, box, settings)
	await frames(2)
	return chest


func test_it_takes_from_a_hand_a_dock_and_another_inventory() -> void:
	var chest := await add_chest()
	var pocketed: Prop = (await add_items(1))[0]
	var magazine: Prop = (await add_pistol(ASIDE))[2]
	var crate := await hold_crate()
	for item: Prop in [crate, magazine, pocketed]:
		expect(server(chest).store(server(item)), "it to be stored")
		expect(server(item).manipulation.is_stowed() and not server(item).visible, "it at once")
	await settle()
	expect_empty()
	for slot in 3:
		expect_stowed([crate, magazine, pocketed][slot], slot, chest)
	expect(not magazine.manipulation.is_attached(), "the magazine to have left its dock")
	expect_eq([inventory.get_item(0), chest.get_total_mass()], [null, 3.0], "pocket and mass")


func test_it_turns_down_what_does_not_fit() -> void:
	var rules := {required_tags = ["Loot"], blocked_tags = ["Loot.Cursed"], maximum_mass = 1.5}
	var chest := await add_chest(rules)
	var items := await add_items(4, null)
	var tags := [["Loot.Gold"], [], ["loot.cursed"], ["Loot"]]
	for index in 4:
		configure(items[index], {"manipulation.tags": tags[index]})
	var stored := items.map(func(item): return server(chest).store(server(item)))
	expect_eq(stored, [true, false, false, false], "stored")
	await settle()
	expect_eq(items.map(chest.can_store), [true, false, false, false], "can_store")
	await grab(await add_crate(AHEAD, {"manipulation.tags": ["Loot"]}))
	expect("maximum_mass is 1.50 kg" in hand.explain(chest), hand.explain(chest))
	expect("stowed in" in hand.explain(items[0]) or "holds" in hand.explain(items[0]), "a cause")


func test_it_never_takes_a_handle_a_jointed_body_or_what_carries_it() -> void:
	var drawer := place_box(AnimatableBody3D, ASIDE, Vector3.ONE * 0.2, SLIDES)
	var bags := await add_items(3, null)
	var insides := bags.map(func(bag): return place_node(InteractionInventory, bag))
	place_node(PinJoint3D, bags[2], {node_a = NodePath("..")})
	await settle()
	expect(not server(inventory).store(server(drawer)), "no handle")
	expect(not server(inventory).store(server(bags[2])), "no jointed body")
	expect(not server(insides[0]).store(server(bags[0])), "no bag in itself")
	expect(server(insides[0]).store(server(bags[1])), "a bag in a bag")
	expect(not server(insides[1]).store(server(bags[0])), "no loop of bags")


func test_a_script_may_refuse() -> void:
	for copy: Node in copies(inventory):
		copy.set_script(preload("picky.gd"))
	var heavy := await hold_crate(AHEAD, {mass = 3.0})
	expect_answer(await stow(), InteractionSystem.REJECT_UNAVAILABLE)
	expect_held(heavy)
	expect_stowed((await add_items(1))[0], 0)


func test_ejected_items_lie_on_the_chest_and_stay_calm() -> void:
	var chest := await add_chest()
	var item: Prop = (await add_items(1, chest))[0]
	expect(server(chest).eject(0) and not server(chest).eject(0), "one item")
	await settle()
	await settle()
	expect_free(item)
	expect_out(item)
	expect_everywhere_at(item, Vector3(2, 0.65, 0), 0.03)


func test_an_item_of_several_parts_goes_away_and_comes_back_whole() -> void:
	var parts := await add_pistol(AHEAD)
	var sensor := place_box(Area3D, Vector3.ZERO, Vector3.ONE * 0.1, null, parts[0])
	server(inventory).store(server(parts[0]))
	await settle()
	if mode == "offline":
		stage.host()
	var late := await add_client()
	await settle()
	for copy: Node3D in (parts + [sensor]).map(copies).reduce(func(all, more): return all + more):
		expect(not copy.is_visible_in_tree() and not is_solid(copy), "%s away" % copy.get_path())
	pawn.position.x += 3.0
	await equip(0)
	for copy: Node3D in (parts + [sensor]).map(copies).reduce(func(all, more): return all + more):
		expect(copy.is_visible_in_tree() and is_solid(copy), "%s back" % copy.get_path())
	var magazine := stage.copy(parts[2], late)
	expect_near(magazine.global_position, hand.global_position + Vector3.DOWN * 0.03, 0.01)


func test_stowed_items_go_along_and_their_scripts_run() -> void:
	configure(inventory, {slot_count = 12})
	var items := await add_items(12)
	await lead(pawn, [Vector3(4, 0, 2)])
	await settle()
	for item: Prop in items:
		expect_everywhere_at(item, inventory.global_position)
		expect(item.can_process(), "its scripts to run")


func test_initial_items_begin_inside_and_return_on_a_reset() -> void:
	var build := func():
		var box := Node3D.new()
		var item: Prop = CRATE.instantiate()
		var chest := InteractionInventory.new()
		chest.name = "Chest"
		chest.initial_items = [item]
		box.add_child(chest)
		box.add_child(item)
		return box
	var box := await add(build, ASIDE)
	var chest: InteractionInventory = box.get_node("Chest")
	var item: Prop = box.get_node("Crate")
	expect_stowed(item, 0, chest)
	expect(server(hand).give_item(server(item)), "it to be given")
	await settle()
	expect_eq(chest.get_item(0), null, "the chest's slot")
	InteractionSystem.reset_all(stage.server.level)
	await settle()
	expect_stowed(item, 0, chest)


func test_an_item_is_given_by_its_best_grip_point_from_anywhere() -> void:
	await add_wall(Vector3(0, 1.5, 20))
	for profile: Dictionary in [{}, PHYSICS]:
		var item := await add_crate(Vector3(0, 0.15, 40), with_profile(profile))
		place_node(GripPoint, item, {position = Vector3.UP})
		var best := place_node(GripPoint, item, {position = Vector3(0, 0, 0.8), priority = 1})
		expect(server(hand).give_item(server(item)), "it to be given")
		expect_near(
			in_palm(server(item), server(hand)).origin, Vector3(0, 0, -0.8), 0.001, "at once"
		)
		await settle()
		expect_held(item)
		expect_eq(hand.get_grip_point(), best, "grip point")
		expect_everywhere_at(item, Vector3(0, 1.5, -0.8), 0.01)
		await stow()


func test_an_item_is_given_or_stored_in_the_frame_that_it_is_spawned() -> void:
	var items := [stage.place(CRATE, stage.local.level), stage.place(CRATE, stage.local.level)]
	expect(server(hand).give_item(server(items[0])), "it to be given")
	expect(server(inventory).store(server(items[1])), "it to be stored")
	expect(server(items[1]).manipulation.is_stowed(), "it to be stowed at once")
	await settle()
	expect_held(items[0])
	expect_stowed(items[1], 0)


func test_an_item_is_given_in_the_frame_that_its_last_holder_is_freed() -> void:
	var rival := await add_rival()
	var crate := await add_crate(ASIDE)
	expect(server(rival).give_item(server(crate)), "the rival to get it")
	await settle()
	copies(rival.find_pawn()).map(func(copy: Node): copy.free())
	expect(server(hand).give_item(server(crate)), "the player to get it")
	await settle()
	expect_held(crate)


func test_giving_obeys_the_ledger_and_grab_enabled() -> void:
	var rival := await add_rival()
	var crate := await add_crate()
	var other := await add_crate(ASIDE)
	await grab(crate, rival)
	expect(not server(hand).give_item(server(crate)), "another's item to stay theirs")
	expect(not server(rival).give_item(server(other)), "a full hand to get nothing")
	server(other).manipulation.grab_enabled = false
	expect(not server(hand).give_item(server(other)), "grab_enabled to count")
	configure(crate, with_profile({sharing = ManipulationProfile.SHARING_HAND_OVER}))
	expect(server(hand).give_item(server(crate)), "a hand-over")
	await settle()
	expect_held(crate)


func test_a_dispenser_fills_the_hand_that_uses_it() -> void:
	var item := await add_crate(Vector3(9, 1, 9))
	var door := await add_door()
	server(door).interactable.interacted.connect(func(by, _option): by.give_item(server(item)))
	expect_answer(await use(door), ACCEPTED)
	expect_held(item)


func test_collect_stores_the_target_while_there_is_room() -> void:
	configure(inventory, {slot_count = 1})
	var collect := {"interactable.options": [option({ability = InteractionStoreAbility.new()})]}
	var first := await add_gadget(AHEAD, collect)
	var endings := watch(server(first).interactable.use_ended)
	expect_answer(await use(first), ACCEPTED)
	expect_stowed(first, 0)
	expect_eq(endings.all("interrupted"), [false], "interrupted")
	expect_answer(await use(await add_gadget(AHEAD, collect)), InteractionSystem.REJECT_UNAVAILABLE)


func test_misuse_names_the_cause() -> void:
	var item: Prop = server((await add_items(1))[0])
	expect_error("the slot of store() must be", "from -1 to 3, not 7")
	expect(not server(inventory).store(item, 7), "no such slot")
	expect_error("attach_to_surface(): the item or the surface is stowed")
	item.manipulation.attach_to_surface(server(pawn))
	expect_error("set_external_driver(): the item is stowed")
	item.manipulation.set_external_driver(server(pawn))
	if mode == "client":
		expect_error("store() works only on the server")
		inventory.store(null)
		expect_error("give_item() works only on the server")
		hand.give_item(null)
	expect(item.manipulation.is_stowed(), "nothing to have changed")
