class_name TourGuest
extends SubViewport
## A second machine inside the tour's process: its own world, multiplayer and copy of the game.

var game: Game
## The same, if it is a lab.
var lab: Lab:
	get:
		return game as Lab
## The trackers belong to the whole process, so a VR guest needs a [TourHeadset] with its own.
var plays_in_vr := false


func _init(title := "Guest") -> void:
	name = title
	own_world_3d = true
	size = Vector2i(1280, 720)
	msaa_3d = MSAA_4X
	render_target_update_mode = UPDATE_DISABLED


func _enter_tree() -> void:
	get_tree().set_multiplayer(SceneMultiplayer.new(), get_path())


## Loads the lab as it was authored, and joins the game that this process hosts.
func join() -> void:
	var peer := get_tree().get_multiplayer().multiplayer_peer as ENetMultiplayerPeer
	peer.peer_connected.connect(_stop_throttling.bind(peer), CONNECT_ONE_SHOT)
	await _open(get_tree().current_scene.scene_file_path)
	game.connection.join("127.0.0.1", peer.host.get_local_port())


## Hosts the lab at [param path] on the loopback address. Returns the port.
func host(path: String) -> int:
	await _open(path)
	game.connection.listen_address = "127.0.0.1"
	game.connection.host(0)
	var peer := game.multiplayer.multiplayer_peer as ENetMultiplayerPeer
	peer.peer_connected.connect(_stop_throttling.bind(peer), CONNECT_ONE_SHOT)
	return peer.host.get_local_port()


## Leaves the game, and frees this node.
func leave() -> void:
	var tree := get_tree()
	tree_exited.connect(tree.set_multiplayer.bind(null, get_path()))
	game.connection.leave()
	queue_free()


func _open(path: String) -> void:
	game = (load(path) as PackedScene).instantiate()
	game.plays_in_vr = plays_in_vr
	add_child(game)
	await get_tree().process_frame


# ENet takes a slow frame for a congested line, and would drop packets for seconds of real time.
func _stop_throttling(id: int, server: ENetMultiplayerPeer) -> void:
	server.get_peer(id).throttle_configure(5000, ENetPacketPeer.PACKET_THROTTLE_SCALE, 0)
