class_name PlayerSpawner
extends MultiplayerSpawner
## Keeps one [Player] for each peer, beginning with the one who plays alone.

## This machine's player was replaced. It is null from joining until the server has spawned it.
signal local_player_changed(player: Player)

@export var player_scene: PackedScene
## Its children mark where players appear, in the order of their numbers.
@export var spawn_points: Node3D

var local_player: Player

@onready var _players := get_node(spawn_path)


func _ready() -> void:
	spawn_function = _create_player
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)


## Removes everyone else. A host keeps its player, and whatever that holds; a client gets a new one.
func play_alone() -> void:
	for player: Player in _players.get_children():
		if player != local_player or not player.is_multiplayer_authority():
			_remove(player)
	if not local_player:
		_spawn_for(multiplayer.get_unique_id())


## Call before joining: Godot logs an error if a client connects with spawns of its own.
func clear() -> void:
	for player in _players.get_children():
		_remove(player)


func _spawn_for(peer: int) -> void:
	var taken := _players.get_children().map(func(player: Player) -> int: return player.number)
	var number := 1
	while number in taken:
		number += 1
	spawn({"peer": peer, "number": number})


# Runs on every peer, so that all agree on the authority before the player enters the tree.
func _create_player(data: Dictionary) -> Player:
	var peer: int = data["peer"]
	var player: Player = player_scene.instantiate()
	player.name = str(peer)
	player.number = data["number"]
	player.set_multiplayer_authority(peer)
	var point: Node3D = spawn_points.get_child((player.number - 1) % spawn_points.get_child_count())
	player.position = point.position
	if peer == multiplayer.get_unique_id():
		player.ready.connect(_set_local_player.bind(player))
		player.tree_exiting.connect(_set_local_player.bind(null))
	return player


func _set_local_player(player: Player) -> void:
	local_player = player
	local_player_changed.emit(player)


# Out of the tree at once, since a player of the same name may arrive within this frame.
func _remove(player: Node) -> void:
	_players.remove_child(player)
	player.queue_free()


func _on_peer_connected(peer: int) -> void:
	if multiplayer.is_server():
		_spawn_for(peer)


func _on_peer_disconnected(peer: int) -> void:
	var player := _players.get_node_or_null(str(peer))
	if player and multiplayer.is_server():
		_remove(player)
