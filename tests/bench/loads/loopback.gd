extends RefCounted
## ENet peers on the loopback address.

const ADDRESS := "127.0.0.1"


## On a free port.
static func listen(clients: int) -> ENetMultiplayerPeer:
	var listener := ENetMultiplayerPeer.new()
	listener.set_bind_ip(ADDRESS)
	listener.create_server(0, clients)
	return listener


static func call_server(port: int) -> ENetMultiplayerPeer:
	var caller := ENetMultiplayerPeer.new()
	caller.set_bind_ip(ADDRESS)
	caller.create_client(ADDRESS, port)
	return caller


## ENet would take a slow frame for a congested line, and drop unreliable packets.
static func lift_throttle(listener: ENetMultiplayerPeer, peer: int) -> void:
	listener.get_peer(peer).throttle_configure(5000, ENetPacketPeer.PACKET_THROTTLE_SCALE, 0)
