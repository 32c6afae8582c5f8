extends "recipe_case.gd"

const LID := Vector3(0, 0.6, 0)


func test_an_empty_hand_takes_out_and_a_full_one_puts_in():
	await build()
	await add_desktop_player()
	var pistol = part("Pistol")
	expect(not pistol.visible, "the pistol to start inside")
	await use_at(LID)
	expect_held(pistol)
	await use_at(LID)
	expect_empty()
	for chest in copies(part("Chest")):
		expect_eq(chest.inventory.get_item(0).name, "Pistol", "the first slot")


func test_a_gem_is_collected_while_there_is_room():
	var gem = await build(1)
	var spare = await build(1, Vector3.RIGHT)
	await add_desktop_player()
	var pockets = place_node(InteractionInventory, player, {slot_count = 1})
	await look_at_point(gem.global_position)
	await scroll(-1)
	await tap(key(KEY_E))
	expect_eq(pockets.get_item(0), gem, "the slot")
	expect_empty()
	await look_at_point(spare.global_position)
	expect_eq(hand.get_focused_target(), spare, "the focus")
	expect_eq(hand.get_options(), [], "the options with a full inventory")


func test_a_full_hand_collects_too():
	var gem = await build(1)
	var other = await build(1, Vector3.RIGHT)
	await add_desktop_player()
	var pockets = place_node(InteractionInventory, player)
	await use_at(other.global_position)
	await use_at(gem.global_position)
	expect_eq(pockets.get_item(0), gem, "the slot")
	expect_held(other)
