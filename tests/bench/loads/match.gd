extends Node
## A dedicated server in real time, whose items are tossed up again whenever they have nearly
## settled. Its clients are in a process of their own, on the loopback address.

const ADDRESS := "127.0.0.1"
const PAWN := preload("../props/player.tscn")
const SIDE := 60.0
## Each item is looked at once in this many ticks.
const PATROL := 12

## Microseconds spent on this script and on waiting, for the benchmark to leave out.
var left_out := 0

var _level: Node3D = Stage.LEVEL.instantiate()
var _crates: Array[RigidBody3D] = []
var _pawns: Array[Node3D] = []
var _random := RandomNumberGenerator.new()
var _players: int
var _crowd := -1
var _next_tick := 0


## With no [param players] the items are plain bodies, so that only physics runs.
func _init(players: int, items: int) -> void:
	_players = players
	_random.seed = 1
	for i in items:
		var crate: RigidBody3D = (
			(Benchmark.CRATE if players else Benchmark.PLAIN_CRATE).instantiate()
		)
		var place := _place(i, items) + Vector3.UP * _random.randf_range(0.1, 2.0)
		Stage.apply(
			crate, {name = str(i), position = place, gravity_scale = 1.0, can_sleep = false}
		)
		_level.add_child(crate)
		crate.owner = _level
		_crates.append(crate)


func _ready() -> void:
	get_tree().root.add_child(_level)
	if _players == 0:
		return
	var listener := ENetMultiplayerPeer.new()
	listener.set_bind_ip(ADDRESS)
	listener.create_server(0, _players)
	multiplayer.server_relay = false
	multiplayer.multiplayer_peer = listener
	multiplayer.peer_connected.connect(_add_pawn)
	var arguments := [
		"--headless", "--quiet", "--", "--bench=crowd", listener.host.get_local_port(), _players
	]
	_crowd = OS.create_process(OS.get_executable_path(), arguments.map(str))


func _physics_process(delta: float) -> void:
	var start := Time.get_ticks_usec()
	for i in range(Engine.get_physics_frames() % PATROL, _crates.size(), PATROL):
		var crate := _crates[i]
		if crate.position.y < 0.1 and crate.linear_velocity.length() < 1.0:
			var sideways := Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU)
			crate.linear_velocity = sideways * 2.0 + Vector3.UP * _random.randf_range(2.0, 5.0)
			crate.angular_velocity = sideways * 5.0
	_next_tick = maxi(_next_tick + roundi(delta * 1e6), Time.get_ticks_usec())
	OS.delay_usec(maxi(_next_tick - Time.get_ticks_usec(), 0))
	left_out += Time.get_ticks_usec() - start


func close() -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	if _crowd > 0:
		OS.kill(_crowd)
	_level.free()


func is_full() -> bool:
	return _pawns.size() == _players


## What ENet has sent to the average client since the last call, with its own headers.
func take_bytes() -> float:
	if _players == 0:
		return 0.0
	var host: ENetConnection = multiplayer.multiplayer_peer.host
	return host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA) / _players


## Where the items and the hands are.
func get_places() -> Array:
	var hands := _pawns.map(func(pawn): return pawn.get_node("Left"))
	hands += _pawns.map(func(pawn): return pawn.get_node("Right"))
	return (hands + _crates).map(func(node): return node.position)


func _add_pawn(peer: int) -> void:
	# ENet would take a slow frame for a congested line.
	var line: ENetPacketPeer = multiplayer.multiplayer_peer.get_peer(peer)
	line.throttle_configure(5000, ENetPacketPeer.PACKET_THROTTLE_SCALE, 0)
	var pawn: Node3D = PAWN.instantiate()
	pawn.name = "Player%d" % peer
	pawn.position = _place(_pawns.size(), _players) + Vector3(0.4, 0.0, 0.4)
	pawn.set_multiplayer_authority(peer)
	_level.add_child(pawn)
	_pawns.append(pawn)


func _place(index: int, count: int) -> Vector3:
	var row := ceili(sqrt(count))
	return Benchmark.cell(index, row, SIDE / row)
