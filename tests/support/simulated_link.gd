class_name SimulatedLink
extends RefCounted
## A network inside this process. The same seed and traffic give the same delays and losses.

var random := RandomNumberGenerator.new()
var server := SimulatedPeer.new(MultiplayerPeer.TARGET_PEER_SERVER)

var _wires: Array[Wire] = []


func _init(random_seed := 1) -> void:
	random.seed = random_seed


## Starts connecting a new client to [member server] over [param wire].
func connect_client(wire: Wire) -> SimulatedPeer:
	_wires.append(wire)
	# Real ids are large and in no order.
	var client := SimulatedPeer.new(random.randi_range(2, 0x7FFF_FFFF))
	wire.open(client, server, random)
	return client


## Lets go of the wire of a client that has left.
func unplug(client: int, wire: Wire) -> void:
	_wires.erase(wire)
	server.detach(client)


## Moves time on, and hands each peer the packets that are due.
func advance(delta: float) -> void:
	for wire in _wires:
		wire.advance(delta)


## The longest that a packet and its answer can take if neither is lost.
func get_worst_round_trip() -> float:
	var worst := 0.0
	for wire in _wires:
		worst = maxf(worst, 2.0 * (wire.lag + wire.jitter))
	return worst
