extends "player_case.gd"
## VR players from a [MultiplayerSpawner], in a match with a desktop player.

var spawner: MultiplayerSpawner
var watcher: Machine


func variants():
	return [{mode = "client"}]


func before_each():
	await super()
	spawner = server(stage.place(_make_spawner, stage.local.level))
	watcher = await add_client()


func add_vr_player():
	pass


func test_others_see_its_head_body_and_hands():
	player = await _spawn(stage.local.id)
	player.teleport_to(Transform3D(Basis(Vector3.UP, 1), Vector3(2, 0, 1)))
	await walk(Vector3(0.4, 1.2, 0), 0.1)
	move(headset, Vector3(0.4, 1.2, 0), Vector3(-0.4, 1.5, 0.1))
	move(left, LEFT + Vector3.UP * 0.3, Vector3(0.5, 0, 0))
	await seconds(0.5)
	for part in [player, player.head, player.torso, player.left_hand, player.right_hand]:
		expect_everywhere_at(part, part.global_transform, 0.005)
	var avatar = stage.copy(player, watcher)
	expect_near(
		avatar.get_node("Avatar/Head").global_transform, player.head.global_transform, 0.005
	)
	expect(avatar.get_node("Avatar/Head").is_visible_in_tree(), "a visible head")
	expect(not avatar.is_local() and not avatar.emulator.is_running(), "an avatar")


func test_an_avatar_ignores_this_machines_trackers():
	var avatar = await _spawn(77)
	var parts = [avatar, avatar.head, avatar.left_hand, avatar.right_hand]
	var before = parts.map(func(part): return part.global_transform)
	var crate = await add_crate(avatar.right_hand.global_position, {size = Vector3.ONE * 0.05})
	for tracker in [headset, left, right]:
		move(tracker, Vector3(1, 1, 1), Vector3.ONE)
	expect_eq(avatar.head.global_transform, before[1], "the head, at once")
	right.set_input(&"grip", 1.0)
	await flick(right, Vector2.LEFT)
	expect_eq(parts.map(func(part): return part.global_transform), before, "poses")
	expect_free(crate)
	expect_error("snap_turn", "own machine")
	avatar.snap_turn(1.0)


func test_an_avatar_never_gets_the_camera():
	await _spawn(77)
	await _spawn(78)
	expect_eq(get_viewport().get_camera_3d(), pawn.camera, "beside a desktop player")
	player = await _spawn(stage.local.id)
	await _spawn(79)
	expect_eq(get_viewport().get_camera_3d(), player.head, "beside a VR player")
	expect(player.origin.current, "the player's origin to be current")
	pawn.camera.free()
	var overview = Camera3D.new()
	stage.local.level.add_child(overview)
	# Godot logs an error for an update that arrives after its node has gone.
	player.get_node("MultiplayerSynchronizer").replication_interval = 100.0
	await settle()
	server(player).free()
	await settle()
	expect_eq(get_viewport().get_camera_3d(), overview, "after the player has left")
	overview.free()
	expect_eq(get_viewport().get_camera_3d(), null, "with only avatars")


func test_it_shares_an_item_with_a_desktop_player():
	player = await _spawn(stage.local.id)
	hand = player.right_hand
	var rival = await add_player(watcher)
	var item = await take_item()
	expect_answer(await grab(item, rival), InteractionSystem.REJECT_CLAIMED)
	right.set_input(&"grip", 0.0)
	await settle()
	rival.find_pawn().aim_at(item.global_position)
	expect_answer(await grab(item, rival), ACCEPTED)


func test_it_follows_a_change_of_authority():
	player = await _spawn(77)
	player.set_multiplayer_authority(stage.local.id)
	server(player).set_multiplayer_authority(stage.local.id)
	stage.copy(player, watcher).set_multiplayer_authority(stage.local.id)
	await settle()
	expect(player.is_local(), "a local player")
	expect_everywhere_at(player.right_hand, RIGHT, 0.005)


func test_a_player_that_was_not_spawned_plays_on_without_the_server():
	player = stage.place(PLAYER, stage.local.level)
	for copy in copies(player):
		copy.set_multiplayer_authority(stage.local.id)
	var avatar = stage.place(PLAYER, stage.local.level, {position = Vector3(3, 0, 0)})
	await settle()
	stage.local.hang_up()
	await settle()
	expect_eq([player.is_local(), avatar.is_local()], [true, false], "local")
	expect_eq(get_viewport().get_camera_3d(), player.head, "camera")


# Returns the copy on the player's machine.
func _spawn(peer):
	var made = spawner.spawn(peer)
	await settle()
	return stage.copy(made, stage.local)


func _make_spawner():
	var made = MultiplayerSpawner.new()
	made.spawn_path = ^".."
	made.spawn_function = _create
	return made


func _create(peer):
	var made = PLAYER.instantiate()
	made.name = str(peer)
	made.set_multiplayer_authority(peer)
	# The interval is in real time, which the tests outrun.
	made.get_node("MultiplayerSynchronizer").replication_interval = 0.0
	return made
