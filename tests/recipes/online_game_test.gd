extends "recipe_case.gd"
## The page's own script hosts and joins, over real sockets on the loopback address.

const NEW_PEER := "var peer := ENetMultiplayerPeer.new()"
const LOOPBACK_ONLY := '\n\tpeer.set_bind_ip("127.0.0.1")'

## What the player's machine presses: "Host" or "Join".
var role: String
var game: Node3D
var other: Machine


func variants():
	return combine({mode = ["offline"], role = ["Host", "Join"]})


func before_each():
	await super()
	page.substitutions[NEW_PEER] = NEW_PEER + LOOPBACK_ONLY
	var source = page.get_script_named("game.gd").source_code
	var is_safe = source.count("Peer.new()" + LOOPBACK_ONLY) == source.count("peer.create_")
	if not expect(is_safe, "every socket to be bound to the loopback address"):
		return
	other = stage.add_client(Wire.new())
	other.api.multiplayer_peer = OfflineMultiplayerPeer.new()
	game = await build()
	stage.server = stage.local if role == "Host" else other
	var guest = other if role == "Host" else stage.local
	_press(stage.server, "Host", 0)
	_press(guest, "Join", stage.server.api.multiplayer_peer.host.get_local_port())
	await until(func(): return _count_players() == [2, 2], 20.0)
	guest.id = guest.api.get_unique_id()
	player = game.players.get_node(str(stage.local.id))
	hand = player.hand
	for copy in copies(player):
		# The interval is in real time, which a test outruns.
		copy.get_node("MultiplayerSynchronizer").replication_interval = 0.0
	await settle()


func _process(_delta):
	# The frames come far faster than real time, and the sockets need some.
	OS.delay_usec(200)


func test_a_player_walks_and_takes_the_pistol_until_the_other_leaves():
	expect(not game.menu.visible, "the menu to be gone")
	expect_eq(get_viewport().get_camera_3d(), player.camera, "the current camera")
	await tap(key(KEY_W), 0.2)
	expect_less(player.position.z, -0.5, "the player's way")
	expect_everywhere_at(player, player.global_position, 0.01)
	await use_at(part("Pistol").global_position)
	expect_held(part("Pistol"))
	other.hang_up()
	var remaining = 1 if role == "Host" else 0
	await until(func(): return game.players.get_child_count() == remaining, 20.0)
	expect_eq(game.menu.visible, role == "Join", "the menu")


func _press(machine, button, port):
	var its_game = stage.copy(game, machine)
	its_game.port = port
	its_game.menu.get_node(button).pressed.emit()


func _count_players():
	return stage.machines.map(
		func(machine): return stage.copy(game, machine).players.get_child_count()
	)
