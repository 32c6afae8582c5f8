extends SessionCase
## Items and pawns from a real [MultiplayerSpawner]. A spawn that is kept from the watcher by its
## synchronizer's visibility arrives after the addon's state, and otherwise before it.

var first: String
var watcher: Machine
var spawner: MultiplayerSpawner


func variants():
	return combine({mode = ["client"], first = ["spawn", "state"]})


func before_each():
	await super()
	spawner = server(stage.place(_make_spawner, stage.local.level))
	watcher = await add_client(bad_wire())
	await settle()


func test_an_item_shows_its_holder_and_its_state():
	var gadget = _spawn({scene = GADGET.resource_path, name = "Gadget", position = AHEAD})
	gadget.interactable.state = &"lit"
	await settle()
	expect_answer(await grab(gadget), ACCEPTED)
	pawn.aim_at(ASIDE)
	await _reveal(gadget)
	expect_held(gadget)
	expect_everywhere_at(gadget, ASIDE)
	expect_eq(find("Gadget", watcher).interactable.state, &"lit")


func test_an_item_shows_where_it_came_to_rest():
	var crate = _spawn({scene = CRATE.resource_path, name = "Crate", position = AHEAD})
	crate.linear_damp = 20.0
	crate.linear_velocity = Vector3(10, 0, 0)
	await seconds(0.8)
	await _reveal(crate)
	expect_more(crate.position.x, 0.2, "x")
	expect_everywhere_at(crate, crate.transform)


func test_a_pawn_shows_what_it_holds():
	var crate = await add_crate(AHEAD + FAR * Vector3(1, 0, 1))
	var avatar = _spawn_pawn()
	await settle()
	var its_hand = find("Avatar").hand
	expect_answer(await grab(crate, its_hand), ACCEPTED)
	find("Avatar").aim_at(avatar.position + ASIDE)
	await _reveal(avatar)
	expect_held(crate, its_hand)
	expect_everywhere_at(crate, avatar.position + ASIDE)


func test_a_pawn_may_grab_in_the_frame_that_it_appears():
	var crate = await add_crate(AHEAD + FAR * Vector3(1, 0, 1))
	var avatar = _spawn_pawn()
	await stage.copy(spawner, stage.local).spawned
	expect_answer(await grab(crate, find("Avatar").hand), ACCEPTED)
	await _reveal(avatar)
	expect_held(crate, find("Avatar").hand)


func test_despawning_a_pawn_frees_its_item():
	var crate = await add_crate(AHEAD + FAR * Vector3(1, 0, 1))
	var avatar = _spawn_pawn()
	await settle()
	expect_answer(await grab(crate, find("Avatar").hand), ACCEPTED)
	await _reveal(avatar)
	avatar.free()
	await seconds(0.6)
	expect_free(crate)
	expect_everywhere_at(crate, server(crate).transform)


func test_an_item_that_takes_a_held_items_name_starts_afresh():
	var recipe = {scene = GADGET.resource_path, name = "Gadget", position = AHEAD}
	var old = _spawn(recipe)
	old.interactable.state = &"lit"
	await settle()
	expect_answer(await grab(old), ACCEPTED)
	old.free()
	var gadget = _spawn(recipe.merged({position = ASIDE}, true))
	await _reveal(gadget)
	expect_empty()
	expect_free(gadget)
	expect_everywhere_at(gadget, ASIDE)
	expect_eq(find("Gadget", watcher).interactable.state, &"")


func _spawn_pawn():
	var place = FAR * Vector3(1, 0, 1)
	return _spawn(
		{scene = PAWN.resource_path, name = "Avatar", position = place, player = stage.local.id}
	)


func _spawn(recipe):
	var node = spawner.spawn(recipe)
	node.get_node("Sight").set_visibility_for(stage.local.id, true)
	return node


func _reveal(node):
	await settle()
	if first == "state":
		expect_eq(stage.copy(node, watcher), null, "the watcher's copy before its spawn")
		node.get_node("Sight").set_visibility_for(watcher.id, true)
	await seconds(0.6)


func _make_spawner():
	var made = MultiplayerSpawner.new()
	made.spawn_path = ^".."
	made.spawn_function = _create
	return made


func _create(recipe):
	var node = load(recipe.scene).instantiate()
	var settings = recipe.duplicate()
	settings.erase("scene")
	Stage.apply(node, settings)
	var sight = MultiplayerSynchronizer.new()
	sight.name = "Sight"
	sight.replication_config = SceneReplicationConfig.new()
	sight.public_visibility = first == "spawn"
	node.add_child(sight)
	return node
