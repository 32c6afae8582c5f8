extends RefCounted
## A server and one client in this process, joined by ENet on the loopback address.

const Loopback := preload("loopback.gd")

var server: Machine
var client: Machine


func _init(parent: Node) -> void:
	server = Machine.create_under(parent)
	client = Machine.create_under(parent)
	for machine in [server, client]:
		machine.level = Stage.LEVEL.instantiate()
		machine.root.add_child(machine.level)


func open() -> void:
	var listener := Loopback.listen(1)
	server.api.multiplayer_peer = listener
	client.api.multiplayer_peer = Loopback.call_server(listener.host.get_local_port())
	listener.peer_connected.connect(_loosen_throttle)


func is_open() -> bool:
	return not server.api.get_peers().is_empty()


## ENet drops unreliable packets after a slow round trip, which would lower the count of bytes.
func is_throttled() -> bool:
	var line: ENetPacketPeer = server.api.multiplayer_peer.host.get_peers()[0]
	var throttle := line.get_statistic(ENetPacketPeer.PEER_PACKET_THROTTLE)
	return throttle < ENetPacketPeer.PACKET_THROTTLE_SCALE


func poll() -> void:
	server.api.poll()
	client.api.poll()


## What ENet has sent from both ends since the last call, with its own headers and without UDP's.
func take_sent_bytes() -> int:
	var bytes := 0
	for machine in [server, client]:
		bytes += machine.api.multiplayer_peer.host.pop_statistic(
			ENetConnection.HOST_TOTAL_SENT_DATA
		)
	return bytes


func close() -> void:
	client.shut_down()
	server.shut_down()


func _loosen_throttle(peer: int) -> void:
	var line: ENetPacketPeer = server.api.multiplayer_peer.get_peer(peer)
	line.throttle_configure(100, ENetPacketPeer.PACKET_THROTTLE_SCALE, 0)
