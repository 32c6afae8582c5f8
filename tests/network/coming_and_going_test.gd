extends PlayCase
## Items that the server adds or takes away in the middle of a game.


func variants():
	return [{mode = "client"}]


func test_a_placed_item_removed_and_freed_later_is_freed_everywhere():
	var crate = server(await add_crate())
	var path = NodePath(crate.name)
	stage.server.level.remove_child(crate)
	await seconds(3.0)
	crate.free()
	await settle()
	expect(not stage.local.level.has_node(path), "the client's crate to be gone")
	var late = await add_client()
	await settle()
	expect(not late.level.has_node(path), "the late joiner's crate to be gone")


func test_a_spawned_item_has_the_servers_pose_and_home():
	stage.place(_make_spawner, stage.local.level)
	await settle()
	var home = Transform3D(Basis(Vector3.UP, 0.7), AHEAD)
	var crate = CRATE.instantiate()
	crate.transform = home
	stage.server.level.add_child(crate, true)
	await until(func(): return stage.copy(crate, stage.local) != null)
	await end_of_frame()
	expect_everywhere_at(crate, home)
	await settle()
	crate.position = ASIDE
	await add_client()
	await settle()
	expect_everywhere_at(crate, Transform3D(home.basis, ASIDE))
	for copy in copies(crate):
		expect_near(copy.manipulation.get_home_transform(), home, 0.002, "home")


func _make_spawner():
	var spawner = MultiplayerSpawner.new()
	spawner.spawn_path = ^".."
	spawner.add_spawnable_scene(CRATE.resource_path)
	return spawner
