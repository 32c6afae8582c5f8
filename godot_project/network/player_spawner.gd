class_name PlayerSpawner
extends MultiplayerSpawner
## Keeps one player for each peer, beginning with the one who plays alone.

## This machine's player was replaced. It is null from joining until the server has spawned it.
signal local_player_changed(player: CharacterBody3D)

@export var player_scene: PackedScene
## For peers that play in VR. With none, they get [member player_scene] too.
@export var vr_player_scene: PackedScene
## Its children mark where players appear, in the order of their numbers.
@export var spawn_points: Node3D

## This machine's choice between the two scenes.
var plays_in_vr := false
var local_player: CharacterBody3D

@onready var _players := get_node(spawn_path)


func _ready() -> void:
	spawn_function = _create_player
	multiplayer.connected_to_server.connect(_on_connected_to_server)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)


## Removes everyone else. A host keeps its player, and whatever that holds; a client gets a new one.
func play_alone() -> void:
	for player in _players.get_children():
		if player != local_player or not player.is_multiplayer_authority():
			_remove(player)
	if not local_player:
		_spawn_for(multiplayer.get_unique_id(), plays_in_vr)


## Call before joining: Godot logs an error if a client connects with spawns of its own.
func clear() -> void:
	for player in _players.get_children():
		_remove(player)


@rpc("any_peer", "reliable")
func _ask_for_player(in_vr: bool) -> void:
	var peer := multiplayer.get_remote_sender_id()
	if multiplayer.is_server() and not _players.has_node(str(peer)):
		_spawn_for(peer, in_vr)


func _spawn_for(peer: int, in_vr: bool) -> void:
	var taken := _players.get_children().map(
		func(player: Node) -> int: return player.get(&"number")
	)
	var number := 1
	while number in taken:
		number += 1
	spawn({"peer": peer, "number": number, "in_vr": in_vr})


# Runs on every peer, so that all agree on the authority before the player enters the tree.
func _create_player(data: Dictionary) -> CharacterBody3D:
	var peer: int = data["peer"]
	var number: int = data["number"]
	var scene := vr_player_scene if data["in_vr"] and vr_player_scene else player_scene
	var player: CharacterBody3D = scene.instantiate()
	player.name = str(peer)
	player.set(&"number", number)
	player.set_multiplayer_authority(peer)
	var point: Node3D = spawn_points.get_child((number - 1) % spawn_points.get_child_count())
	player.position = point.position
	if peer == multiplayer.get_unique_id():
		player.ready.connect(_set_local_player.bind(player))
		player.tree_exiting.connect(_set_local_player.bind(null))
	return player


func _set_local_player(player: CharacterBody3D) -> void:
	local_player = player
	local_player_changed.emit(player)


# Out of the tree at once, since a player of the same name may arrive within this frame.
func _remove(player: Node) -> void:
	_players.remove_child(player)
	player.queue_free()


func _on_connected_to_server() -> void:
	_ask_for_player.rpc_id(1, plays_in_vr)


func _on_peer_disconnected(peer: int) -> void:
	var player := _players.get_node_or_null(str(peer))
	if player and multiplayer.is_server():
		_remove(player)
