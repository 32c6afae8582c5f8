extends SaveCase
## Saving and loading a level.

const FIXTURE := "res://saving/format_1.json"


func test_an_untouched_level_lists_only_what_has_a_place() -> void:
	var data := save()
	data.targets.erase("Gun")
	expect_eq(data.targets.keys(), ["Schlüssel 鍵", "Trophy"], "targets")
	expect_eq([data.format, data.gone], [1, []], "format and gone")


func test_it_loads_into_a_fresh_level_in_its_first_frame_however_it_was_stored() -> void:
	await play()
	var data := save()
	for form: Dictionary in stored_forms(data) + [reordered(data)]:
		renew_cabin()
		restore(form)
		expect_eq(difference(save(), data), "", "difference")
		await settle()
		expect_played()
	if mode == "offline":
		stage.host()
	await add_client()
	await settle()
	expect_played()


func test_numbers_of_every_size_survive_every_way_of_storing() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var door: InteractableNode = truth.get_node("Door").interactable
	for power in range(-40, 38):
		for key in 32:
			var parts := Vector4(random.randf(), random.randf(), random.randf(), -random.randf())
			door.set_shared_value(str(key), parts * pow(10.0, power))
		var data := save()
		for form: Dictionary in stored_forms(data):
			restore(form)
			expect_eq(difference(save(), data), "", "difference")


func test_a_running_level_goes_back_and_forth() -> void:
	var before := save()
	await play()
	var after := save()
	restore(before)
	expect_eq(difference(save(), before), "", "difference")
	await settle()
	for level: Node in copies(cabin):
		expect_eq(level.get_node("Door").interactable.shared_values, {}, "values")
		expect_eq(level.get_node("Vase/Health").health, 50.0, "health")
		expect_near(level.get_node("Spear").position, Vector3(3, 0.7, 1))
		expect_eq(level.favourite, level.get_node("Crate"), "the level's reference")
	expect(not truth.has_node("Loot/Found"), "what was spawned since to be gone")
	expect_stowed(cabin.get_node("Schlüssel 鍵"), 0, cabin.get_node("Table/Chest"))
	pawn.aim_at(AHEAD)
	expect_answer(await grab(cabin.get_node("Crate")), ACCEPTED)
	expect_eq(truth.grips, 1, "signals from the crate that has come back")
	await drop()
	for machine in stage.machines.filter(func(one): return one != stage.server):
		stage.copy(cabin, machine).get_node("Loot/Found").free()
	restore(after)
	restore(before)
	restore(after)
	expect_eq(difference(save(), after), "", "difference")
	await settle()
	expect_played()


func test_motion_cooldowns_scale_and_hands_are_kept() -> void:
	var root := stage.server.level
	server(hand).give_item(truth.get_node("Gun"))
	await settle()
	await stow(1)
	await equip(1)
	hand.scale_held(2.0)
	hand.push_held(1.0)
	await ask(hand.request_interaction)
	truth.get_node("Crate").linear_velocity = Vector3(0, 0, -1)
	var data := save(root)
	var held := in_palm(cabin.get_node("Gun"))
	await drop()
	InteractionSystem.reset_all(root)
	truth.get_node("Gun").interactable.reset_uses()
	await settle()
	restore(JSON.parse_string(JSON.stringify(data)), root)
	expect_eq(difference(save(root), data), "", "difference")
	await settle()
	expect_eq(truth.get_node("Crate").linear_velocity, Vector3(0, 0, -1), "velocity")
	expect_held(cabin.get_node("Gun"))
	expect_near(in_palm(cabin.get_node("Gun")), held, 0.002, "the grip")
	expect_eq(hand.get_equipped_slot(), 1, "equipped slot")
	expect_near(cabin.get_node("Gun").manipulation.get_scale_factor(), 2.0)
	expect_answer(await ask(hand.request_interaction), InteractionSystem.REJECT_COOLDOWN)


func test_a_countdown_to_freezing_goes_on() -> void:
	var profile := {post_throw_behavior = 1, physics_disable_delay = 2.0}
	var stone := await add_crate(ASIDE, with_profile(profile))
	server(hand).give_item(server(stone))
	server(hand).cancel_grip()
	var data := save(stage.server.level)
	var path := stage.local.level.get_path_to(stone)
	expect_eq(data.targets[String(path)].item.freeze_in, 2.0, "the seconds left")
	stage.reload()
	restore(data, stage.server.level)
	expect_eq(difference(save(stage.server.level), data), "", "difference")
	await seconds(2.1)
	expect(stage.server.level.get_node(path).freeze, "it to freeze")


func test_a_reparented_item_goes_back_to_its_saved_parent() -> void:
	var before := save()
	for copy: Node in copies(cabin):
		copy.get_node("Gun").reparent(copy.get_node("Loot"))
	var after := save()
	expect_eq([after.targets.Gun.moved_to, after.gone], ["Loot/Gun", []], "moved and gone")
	restore(before)
	expect(truth.has_node("Gun"), "it to be back")
	renew_cabin()
	restore(after)
	expect(truth.has_node("Loot/Gun"), "it to be moved again")
	expect_eq(difference(save(), after), "", "difference")


func test_the_next_level_has_nothing_of_a_save_that_the_last_one_loaded() -> void:
	var authored: Vector3 = cabin.get_node("Crate").position
	for copy: Node in copies(cabin):
		copy.get_node("Crate").reparent(copy.get_node("Table"))
	spawn(GUN, "Found", Vector3(1, 0.075, 1))
	var data := save()
	renew_cabin()
	restore(data)
	await settle()
	expect(cabin.has_node("Table/Crate") and cabin.has_node("Loot/Found"), "both to be loaded")
	renew_cabin()
	await settle()
	expect(not cabin.has_node("Loot/Found"), "the gun to be gone")
	if expect(cabin.has_node("Crate"), "the crate to have its own parent"):
		expect_near(cabin.get_node("Crate").position, authored, 0.02)


func test_loading_into_one_fresh_level_after_another_keeps_what_was_spawned() -> void:
	for index in 12:
		spawn(GUN, "Found%d" % index, Vector3(1, 0.075, index * 0.5))
	var data := save()
	for wait: int in [0, 0, 1, 0, 2, 0]:
		renew_cabin()
		restore(data)
		await frames(wait)
	await settle()
	for level: Node in copies(cabin):
		expect_eq(level.get_node("Loot").get_child_count(), 12, "guns")


func test_an_item_that_has_fallen_far_behind_its_hand_is_saved_as_dropped() -> void:
	var root := stage.server.level
	var weight := await add_gadget(ASIDE, with_profile(PHYSICS))
	server(hand).give_item(server(weight))
	await settle()
	hand.push_held(1.5)
	await seconds(1.0)
	var held := save(root)
	var ahead: Vector3 = server(weight).position - pawn.position
	server(weight).position.x += 5.0
	var data := save(root)
	restore(data, root)
	expect_eq(difference(save(root), data), "", "difference")
	expect_eq(server(hand).get_held_target(), null, "what the hand holds")
	pawn.position.x += 5.0
	await settle()
	restore(held, root)
	expect_near(server(weight).position - pawn.position, ahead, 0.02, "where it is held")
	await seconds(1.0)
	expect_held(weight)


func test_a_spawner_sends_what_is_loaded_and_it_comes_only_once() -> void:
	for copy: Node in copies(cabin):
		var spawner := MultiplayerSpawner.new()
		spawner.name = "Spawner"
		spawner.spawn_path = "../Loot"
		spawner.add_spawnable_scene(GUN.resource_path)
		copy.add_child(spawner)
	var before := save()
	truth.get_node("Loot").add_child(GUN.instantiate())
	await settle()
	var after := save()
	for step: Array in [[before, 0], [after, 1], [after, 1]]:
		restore(step[0])
		await settle()
		for copy: Node in copies(cabin):
			expect_eq(copy.get_node("Loot").get_child_count(), step[1], "guns")


func test_what_a_later_level_lacks_is_skipped_with_one_warning() -> void:
	await play()
	var data := save()
	renew_cabin()
	data.targets.Gun.item.slot.inventory = "Cupboard"
	data.targets["Attic/Box"] = {state = "open"}
	data.targets["Loot/Old"] = {scene = "res://saving/no_longer.tscn"}
	data.checksum = ""
	expect_error('lacks "Attic/Box", "Cupboard", "Loot/Old"')
	restore(data)
	await settle()
	expect_out(cabin.get_node("Gun"))
	expect_eq(cabin.get_node("Door").interactable.state, &"öffen", "the rest")


func test_a_use_can_load_the_level_that_it_is_in() -> void:
	var data := save()
	truth.get_node("Crate").free()
	var door: Prop = truth.get_node("Door")
	door.interactable.interacted.connect(func(..._all): restore(data))
	expect_answer(await use(await _faced(cabin.get_node("Door"))), ACCEPTED)
	expect(cabin.has_node("Crate"), "the crate to be back")


func test_the_save_of_format_1_loads() -> void:
	restore(JSON.parse_string(FileAccess.get_file_as_string(FIXTURE)))
	await settle()
	expect_played()
