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


func test_so_does_one_that_joins_again_for_it_and_its_handlers_may_ask_us():
	stage.machines.map(enter_arena)
	await settle()
	find("Spare", stage.server).free()
	await settle()
	enter_arena(stage.local)
	var spare = find("Spare")
	var part = Marker3D.new()
	spare.add_child(part)
	part.owner = stage.local.level
	stage.local.level.child_order_changed.connect(hand.get_held_target)
	await settle()
	stage.local.hang_up()
	enter_arena(stage.server)
	await settle()
	await reconnect()
	expect_eq([find("Spare"), part.owner], [spare, stage.local.level], "the crate and the owner")
	stage.local.level.child_order_changed.disconnect(hand.get_held_target)


func test_news_that_comes_after_the_next_round_has_begun_frees_nothing_of_that():
	var fill = func(machine):
		enter_menu(machine)
		for number in 3000:
			var coin = Node3D.new()
			coin.name = "Coin%d" % number
			coin.add_child(InteractableNode.new())
			coin.add_child(StaticBody3D.new())
			coin.get_child(1).add_child(CollisionShape3D.new())
			coin.get_child(1).get_child(0).shape = SphereShape3D.new()
			machine.level.add_child(coin)
			coin.owner = machine.level
	stage.machines.map(fill)
	await settle()
	stage.server.level.get_children().map(func(coin): coin.free())
	await frames(6)
	fill.call(stage.server)
	await frames(5)
	fill.call(stage.local)
	await seconds(1.5)
	expect_eq(stage.local.level.get_child_count(), 3000, "coins")


func test_one_that_is_only_held_back_comes_when_the_server_adds_it():
	CRATE.instantiate().free()
	stage.local.level.add_child(CAMP.instantiate())
	var camp = CAMP.instantiate()
	var apple = camp.get_node("Apple")
	apple.owner = null
	camp.remove_child(apple)
	stage.server.level.add_child(camp)
	await settle()
	camp.add_child(apple)
	await settle()
	expect(find("Camp/Apple") != null, "the apple to be there")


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
