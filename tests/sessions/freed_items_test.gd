extends SessionCase
## What the server has freed is gone on a client, whenever either of them loads the level.

const CAMP := preload("camp.tscn")


func before_each():
	await super()
	for machine in stage.machines:
		enter_menu(machine)


func test_a_client_that_reloads_its_level_does_not_get_it_back():
	stage.machines.map(enter_arena)
	await settle()
	find("Spare", stage.server).free()
	for reload in 3:
		await settle()
		expect_eq(find("Spare"), null, "the freed crate")
		enter_arena(stage.local)
	await settle()


func test_a_client_that_was_only_early_for_the_next_round_does():
	stage.machines.map(enter_arena)
	await settle()
	find("Spare", stage.server).free()
	await settle()
	enter_arena(stage.local)
	await seconds(1.0)
	enter_arena(stage.server)
	await settle()
	expect_eq(find("Spare").owner, stage.local.level, "owner")
	find("Spare", stage.server).position = AHEAD + Vector3.LEFT
	await settle()
	await expect_playable(find("Spare"))


func test_instances_that_are_freed_before_their_level_enters_the_tree():
	await _expect_gone_from(CAMP, ["Apple", "Rack"], "Pear")


func test_nodes_that_are_freed_before_a_level_that_has_no_file_enters_the_tree():
	var level = Node3D.new()
	level.name = "Camp"
	for title in ["Apple", "Pear"]:
		var crate = CRATE.instantiate()
		crate.name = title
		crate.scene_file_path = ""
		level.add_child(crate)
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var packed = PackedScene.new()
	packed.pack(level)
	level.free()
	await _expect_gone_from(packed, ["Apple"], "Pear")


func _expect_gone_from(scene, freed, kept):
	for machine in stage.machines:
		var camp = scene.instantiate()
		for title in freed if machine == stage.server else []:
			camp.get_node(title).free()
		machine.level.add_child(camp)
	await settle()
	expect_eq(find("Camp").get_children().map(func(node): return node.name), [kept])
