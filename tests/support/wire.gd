class_name Wire
extends RefCounted
## The connection between one client and the server. Its conditions may change at any time.
##
## Unreliable packets get lost, and overtake each other through jitter. A reliable one that is
## lost comes a round trip later, and holds up the reliable ones behind it.

const MAX_RESENDS := 4
const EPSILON := 1e-6

## Seconds one way.
var lag: float
## Each packet takes up to this many seconds more.
var jitter: float
## The share of packets that get lost.
var loss: float

## What the client sends.
var up := WireLane.new()
## What the server sends.
var down := WireLane.new()

var _now := 0.0
var _random: RandomNumberGenerator


func _init(one_way_lag := 0.03, max_jitter := 0.01, loss_share := 0.0) -> void:
	lag = one_way_lag
	jitter = max_jitter
	loss = loss_share


# Naming SimulatedPeer here would make a cycle of scripts, which Godot may leak at exit.
func open(client: MultiplayerPeer, server: MultiplayerPeer, random: RandomNumberGenerator) -> void:
	_random = random
	up.receiver = weakref(server)
	down.receiver = weakref(client)
	client.attach(server.id, self, up)
	server.attach(client.id, self, down)


func send(lane: WireLane, packet: WirePacket) -> void:
	lane.bytes += packet.bytes.size()
	lane.history.append(packet)
	var arrival := _now + lag + _random.randf() * jitter
	var previous: float = lane.last_arrival[packet.mode]
	if packet.mode == MultiplayerPeer.TRANSFER_MODE_RELIABLE:
		for resend in MAX_RESENDS:
			if _random.randf() >= loss:
				break
			arrival += 2.0 * lag
		arrival = maxf(arrival, previous)
	elif _random.randf() < loss:
		return
	elif packet.mode == MultiplayerPeer.TRANSFER_MODE_UNRELIABLE_ORDERED and arrival < previous:
		return
	lane.last_arrival[packet.mode] = arrival
	var place := lane.in_flight.rfind_custom(func(other: Array): return other[0] <= arrival)
	lane.in_flight.insert(place + 1, [arrival, packet])


func advance(delta: float) -> void:
	_now += delta
	for lane: WireLane in [up, down]:
		var receiver: MultiplayerPeer = lane.receiver.get_ref()
		while not lane.in_flight.is_empty() and lane.in_flight[0][0] <= _now + EPSILON:
			var packet: WirePacket = lane.in_flight.pop_front()[1]
			if receiver:
				receiver.receive(packet)
