extends SaveCase
## Targets that a save cannot know by the path in their scene, and odd moments to save at.


func expect_loaded_afresh(data: Dictionary) -> void:
	var before := count_items()
	renew_cabin()
	restore(data)
	expect_eq(difference(save(), data), "", "difference")
	await settle()
	expect_eq(count_items(), before, "items")


func test_an_automatic_name_is_not_taken_for_one_from_an_earlier_run() -> void:
	var loot := truth.get_node("Loot")
	tolerate_error("automatic name", 9)
	for index in 2:
		var gun: Node3D = GUN.instantiate()
		gun.position = Vector3(index, 0.1, 2)
		loot.add_child(gun)
	spawn(GUN, String(loot.get_child(1).name).replace("@", "_"), Vector3(3, 0.1, 2))
	var data := save()
	restore(data)
	expect_eq(loot.get_child_count(), 3, "guns in the running level")
	renew_cabin()
	restore(data)
	expect_eq(truth.get_node("Loot").get_child_count(), 3, "guns in a fresh one")


func test_what_is_spawned_in_the_place_of_a_freed_item_keeps_its_parts() -> void:
	for copy: Node in copies(cabin):
		copy.get_node("Gun").free()
	await settle()
	for copy: Node in copies(cabin):
		copy.add_child(LOADED_GUN.instantiate())
	await settle()
	truth.get_node("Gun/Mag").free()
	await settle()
	var data := save()
	restore(data)
	expect(truth.has_node("Gun/Slide"), "its slide")
	await expect_loaded_afresh(data)
	renew_cabin()
	truth.get_node("Gun").free()
	restore(data)
	expect_eq(difference(save(), data), "", "difference in a level that has lost the first")


func test_a_part_that_was_moved_out_of_a_spawned_item_is_moved_again() -> void:
	spawn(LOADED_GUN, "Found", Vector3(1, 1, 1))
	await settle()
	for copy: Node in copies(cabin):
		copy.get_node("Loot/Found/Mag").reparent(copy)
	await settle()
	await expect_loaded_afresh(save())
	expect(cabin.has_node("Mag"), "the magazine to be under the cabin")


func test_a_use_that_a_load_ends_starts_no_cooldown() -> void:
	var wait := InteractionWaitAbility.new()
	wait.duration = 5.0
	var options := [option({cooldown = 30.0, ability = wait})]
	var door := await _faced(await add_door(ASIDE, {"interactable.options": options}))
	var root := stage.server.level
	var data := save(root)
	expect_answer(await use(door), ACCEPTED)
	restore(data, root)
	await settle()
	expect_eq(save(root).targets.get(String(door.name)), null, "what is saved of the door")


func test_text_that_godots_json_would_spoil_survives() -> void:
	var door: InteractableNode = truth.get_node("Door").interactable
	for code: int in [0xb, 0xfeff, 0x241b, 0x1, 0x7f, 0x1f600]:
		var text := char(code) + 'v\\"\n'
		door.set_shared_value(text, text)
		door.state = "a" + text
		var data := save()
		for form: Dictionary in stored_forms(data):
			restore(form)
			expect_eq(difference(save(), data), "", "difference")
	expect_eq(door.get_shared_value(char(0xb) + 'v\\"\n'), char(0xb) + 'v\\"\n', "the text")


func test_a_level_that_is_leaving_the_tree_is_not_saved_as_empty() -> void:
	var level := truth
	var saves := []
	for node: Node in [level, level.get_node("Door")]:
		node.tree_exiting.connect(func(): saves.append(save(level)))
		expect_error("Save before you remove the level")
	level.free()
	expect_eq(saves, [{}, {}], "the saves")
