extends RefCounted
## A server and one client in this process, joined by ENet on the loopback address.

const ADDRESS := "127.0.0.1"

var server: Machine
var client: Machine


func _init(parent: Node) -> void:
	server = Machine.create_under(parent)
	client = Machine.create_under(parent)
	for machine in [server, client]:
		machine.level = Stage.LEVEL.instantiate()
		machine.root.add_child(machine.level)


func open() -> void:
	var listener := ENetMultiplayerPeer.new()
	listener.set_bind_ip(ADDRESS)
	listener.create_server(0, 1)
	var caller := ENetMultiplayerPeer.new()
	caller.set_bind_ip(ADDRESS)
	caller.create_client(ADDRESS, listener.host.get_local_port())
	server.api.multiplayer_peer = listener
	client.api.multiplayer_peer = caller


func is_open() -> bool:
	return not server.api.get_peers().is_empty()


## ENet drops unreliable packets when round trips vary, as they do in a busy process. That would
## lower the count of bytes.
func stop_throttling() -> void:
	for machine in [server, client]:
		for peer: ENetPacketPeer in machine.api.multiplayer_peer.host.get_peers():
			peer.throttle_configure(5000, ENetPacketPeer.PACKET_THROTTLE_SCALE, 0)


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
