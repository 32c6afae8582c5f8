extends PlayCase
## Tags and groups decide which targets a hand may have, for its focus and again on the server.


class Cursed:
	extends InteractableNode

	func _get_tags():
		return PackedStringArray(["Cursed"])


func test_a_required_tag_matches_its_children():
	await _expect_passes({required_tags = ["Interaction.Item"]}, ["Interaction.Item.Spear"])


func test_a_required_tag_does_not_match_a_longer_name():
	await _expect_filtered({required_tags = ["Interaction.Item"]}, ["Interaction.ItemBox"])


func test_a_required_tag_does_not_match_its_parent():
	await _expect_filtered({required_tags = ["Interaction.Item"]}, ["Interaction"])


func test_case_and_outer_spaces_are_ignored():
	await _expect_passes({required_tags = [" interaction.ITEM"]}, ["Interaction.Item "])


func test_every_required_tag_is_needed():
	await _expect_filtered({required_tags = ["Item", "Quest"]}, ["Item"])


func test_one_blocked_tag_is_enough():
	var filter = {required_tags = ["Item"], blocked_tags = ["Hot", "Locked"]}
	await _expect_filtered(filter, ["Item", "Locked.Chain"])


func test_every_required_group_is_needed_by_its_exact_name():
	configure(hand, {required_groups = ["quest", "loot"]})
	var crate = await add_crate()
	for copy in copies(crate):
		copy.add_to_group("quest")
		copy.add_to_group("loot.rare")
	expect_answer(await grab(crate), InteractionSystem.REJECT_UNAVAILABLE)
	for copy in copies(crate):
		copy.add_to_group("loot")
	expect_answer(await grab(crate), ACCEPTED)


func test_a_target_has_the_tags_of_all_its_components():
	configure(hand, {required_tags = ["Heavy", "Lamp"]})
	var tags = {"manipulation.tags": ["Heavy"], "interactable.tags": ["Lamp"]}
	expect_answer(await grab(await add_gadget(AHEAD, tags)), ACCEPTED)


func test_a_script_can_supply_tags():
	configure(hand, {blocked_tags = ["Cursed"]})
	var door = await add_door(AHEAD, {"interactable.script": Cursed})
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(door), InteractionSystem.REJECT_UNAVAILABLE)


func test_a_filtered_target_still_blocks_what_is_behind_it():
	configure(hand, {required_tags = ["Item"]})
	var wanted = await add_crate(AHEAD, {"manipulation.tags": ["Item"]})
	await add_crate(Vector3(0, 1.5, -0.8))
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await grab(wanted), InteractionSystem.REJECT_NOT_REACHABLE)


func test_a_tag_added_in_play_takes_the_focus_away():
	configure(hand, {blocked_tags = ["Locked"]})
	var crate = await add_crate()
	expect_eq(hand.get_focused_target(), crate)
	configure(crate.manipulation, {tags = ["Locked"]})
	await settle()
	expect_eq(hand.get_focused_target(), null)


func test_the_servers_filter_decides():
	var crate = await add_crate()
	server(hand).required_tags = ["Item"]
	expect_answer(await grab(crate), InteractionSystem.REJECT_UNAVAILABLE)


func _expect_passes(filter, tags):
	configure(hand, filter)
	var crate = await add_crate(AHEAD, {"manipulation.tags": tags})
	expect_eq(hand.get_focused_target(), crate)
	expect_answer(await grab(crate), ACCEPTED)


func _expect_filtered(filter, tags):
	configure(hand, filter)
	var crate = await add_crate(AHEAD, {"manipulation.tags": tags})
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await grab(crate), InteractionSystem.REJECT_UNAVAILABLE)
