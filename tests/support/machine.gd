class_name Machine
extends RefCounted
## One computer of a [Stage]: a [MultiplayerAPI], a physics world and a copy of the level.

## The multiplayer root.
var root: Viewport
var api: MultiplayerAPI
var level: Node3D
## The peer id that it has or last had.
var id := MultiplayerPeer.TARGET_PEER_SERVER
## Its connection to the server, if it is a client.
var wire: Wire

## The node through which the addon talks to other machines.
var hub: Node:
	get:
		return root.get_node("InteractionHub")


## The machine that a game has without asking: the main window and the default API.
static func create_main(tree: SceneTree) -> Machine:
	var machine := new()
	machine.root = tree.root
	machine.api = tree.get_multiplayer()
	return machine


static func create_under(parent: Node, own_world := true) -> Machine:
	var machine := new()
	machine.root = SubViewport.new()
	machine.root.name = "Machine"
	machine.root.own_world_3d = own_world
	machine.root.process_mode = Node.PROCESS_MODE_PAUSABLE
	machine.api = SceneMultiplayer.new()
	parent.add_child(machine.root, true)
	parent.get_tree().set_multiplayer(machine.api, machine.root.get_path())
	return machine


func plug_in(peer: SimulatedPeer, over: Wire = null) -> void:
	id = peer.id
	wire = over
	api.multiplayer_peer = peer


func is_online() -> bool:
	var peer := api.multiplayer_peer
	var is_real := peer != null and peer is not OfflineMultiplayerPeer
	return is_real and peer.get_connection_status() == peer.CONNECTION_CONNECTED


## Closes the connection, as a player does who quits the match. The level stays.
func hang_up() -> void:
	api.multiplayer_peer.close()


## Leaves nothing behind but the main window, offline.
func shut_down() -> void:
	var tree := root.get_tree()
	if is_instance_valid(level):
		level.free()
	api.multiplayer_peer = OfflineMultiplayerPeer.new()
	if root != tree.root:
		var path := root.get_path()
		root.free()
		tree.set_multiplayer(null, path)
