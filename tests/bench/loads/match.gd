extends BenchLoad
## A dedicated server with tumbling items. Its clients are in a process of their own.

const Lockstep := preload("../lockstep.gd")
const Loopback := preload("loopback.gd")
const Yard := preload("yard.gd")

const PAWN := preload("../props/player.tscn")
const LEAST_KILOBITS := 100.0

var _yard: Yard
var _players: int
var _pawns: Array[Node3D] = []
var _crowd: Lockstep
var _places := []
## Both count from [method begin].
var _seconds := 0.0
var _bytes := 0.0
var _next_tick := 0


## With no [param players] the items are plain bodies, so that only physics runs.
func _init(players: int, items: int) -> void:
	_players = players
	_yard = Yard.new(Benchmark.CRATE if players else Benchmark.PLAIN_CRATE, items)


func _ready() -> void:
	get_tree().root.add_child(_yard.level)
	if _players == 0:
		return
	var listener := Loopback.listen(_players)
	multiplayer.server_relay = false
	multiplayer.multiplayer_peer = listener
	multiplayer.peer_connected.connect(_add_pawn)
	_crowd = Lockstep.new("crowd", {port = listener.host.get_local_port(), clients = _players})


func _exit_tree() -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	_yard.level.free()


func _physics_process(delta: float) -> void:
	var start := Time.get_ticks_usec()
	_yard.toss()
	left_out += Time.get_ticks_usec() - start
	_seconds += delta
	if _crowd:
		_crowd.step()
	# A real server sleeps between ticks, and finds its caches cold. So must one with no clients.
	if _next_tick > 0:
		_next_tick = maxi(_next_tick + roundi(delta * 1e6), Time.get_ticks_usec())
		OS.delay_usec(maxi(_next_tick - Time.get_ticks_usec(), 0))


func get_units() -> Dictionary:
	return {"an item": _yard.crates.size()}


func begin() -> void:
	get_kilobits()
	_bytes = 0.0
	_seconds = 0.0
	_places = _get_places()
	_next_tick = Time.get_ticks_usec()


func is_done() -> bool:
	var later := _get_places()
	var moved := range(_places.size()).filter(func(i): return _places[i] != later[i])
	var is_sending := _players == 0 or get_kilobits() > LEAST_KILOBITS
	return is_sending and moved.size() == _yard.crates.size() + 2 * _players


## What ENet has sent to the average client in a second since [method begin], with its own headers.
func get_kilobits() -> float:
	if _players == 0:
		return 0.0
	var host: ENetConnection = multiplayer.multiplayer_peer.host
	_bytes += host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA)
	return _bytes * 8.0 / 1000.0 / _seconds / _players


## Where the hands and the items are.
func _get_places() -> Array:
	var nodes := _pawns.map(func(pawn): return pawn.get_node("Left"))
	nodes += _pawns.map(func(pawn): return pawn.get_node("Right"))
	return (nodes + _yard.crates).map(func(node): return node.position)


func _add_pawn(peer: int) -> void:
	Loopback.lift_throttle(multiplayer.multiplayer_peer, peer)
	var pawn: Node3D = PAWN.instantiate()
	pawn.name = "Player%d" % peer
	pawn.position = Yard.spread(_pawns.size(), _players) + Vector3(0.4, 0.0, 0.4)
	pawn.set_multiplayer_authority(peer)
	_yard.level.add_child(pawn)
	_pawns.append(pawn)
