class_name TourGuest
extends SubViewport
## A second machine inside the tour's process: its own world, multiplayer and copy of the lab.

var lab: Lab


func _init() -> void:
	name = "Guest"
	own_world_3d = true
	render_target_update_mode = UPDATE_DISABLED


func _enter_tree() -> void:
	get_tree().set_multiplayer(SceneMultiplayer.new(), get_path())


## Loads the lab as it was authored, and joins the game that this process hosts.
func join() -> void:
	var host := get_tree().get_multiplayer().multiplayer_peer as ENetMultiplayerPeer
	host.peer_connected.connect(_stop_throttling.bind(host), CONNECT_ONE_SHOT)
	var scene: PackedScene = load(get_tree().current_scene.scene_file_path)
	lab = scene.instantiate()
	add_child(lab)
	await get_tree().process_frame
	lab.connection.join("127.0.0.1", host.host.get_local_port())


## Leaves the game, and frees this node.
func leave() -> void:
	var tree := get_tree()
	tree_exited.connect(tree.set_multiplayer.bind(null, get_path()))
	lab.connection.leave()
	queue_free()


# ENet takes a slow frame for a congested line, and would drop packets for seconds of real time.
func _stop_throttling(id: int, host: ENetMultiplayerPeer) -> void:
	host.get_peer(id).throttle_configure(5000, ENetPacketPeer.PACKET_THROTTLE_SCALE, 0)
