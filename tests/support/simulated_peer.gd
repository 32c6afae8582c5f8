class_name SimulatedPeer
extends MultiplayerPeerExtension
## One end of a [SimulatedLink]. It connects, relays and disconnects as an ENet peer does.

var id: int

var _status := CONNECTION_CONNECTING
## For each peer at the far end of a wire, a function that sends it a packet.
var _routes: Dictionary[int, Callable] = {}
var _connected: Array[int] = []
var _arrived: Array[WirePacket] = []
var _inbox: Array[WirePacket] = []
var _target := TARGET_PEER_BROADCAST
var _mode := TRANSFER_MODE_RELIABLE
var _channel := 0


func _init(peer_id: int) -> void:
	id = peer_id
	if _is_server():
		_status = CONNECTION_CONNECTED


## Sends to [param peer] over [param lane] from now on. A client greets its server.
func attach(peer: int, wire: Wire, lane: WireLane) -> void:
	_routes[peer] = func(packet: WirePacket): wire.send(lane, packet)
	if not _is_server():
		_notify(peer, WirePacket.Kind.HELLO)


func detach(peer: int) -> void:
	_routes.erase(peer)


func receive(packet: WirePacket) -> void:
	_arrived.append(packet)


func _poll() -> void:
	while not _arrived.is_empty() and _status != CONNECTION_DISCONNECTED:
		var packet: WirePacket = _arrived.pop_front()
		if packet.kind == WirePacket.Kind.HELLO:
			_welcome(packet.sender)
		elif packet.kind == WirePacket.Kind.GOODBYE:
			_forget(packet.sender)
		elif packet.sender in _connected:
			_inbox.append(packet)


func _welcome(peer: int) -> void:
	if _is_server():
		_notify(peer, WirePacket.Kind.HELLO)
	_status = CONNECTION_CONNECTED
	_connected.append(peer)
	peer_connected.emit(peer)


func _forget(peer: int) -> void:
	_inbox = _inbox.filter(func(packet: WirePacket): return packet.sender != peer)
	if peer in _connected:
		_connected.erase(peer)
		peer_disconnected.emit(peer)
	if not _is_server():
		_close()


func _notify(peer: int, kind: WirePacket.Kind) -> void:
	var packet := WirePacket.new()
	packet.kind = kind
	packet.sender = id
	_routes[peer].call(packet)


func _close() -> void:
	for peer in _connected:
		_notify(peer, WirePacket.Kind.GOODBYE)
	_connected.clear()
	_inbox.clear()
	_status = CONNECTION_DISCONNECTED


func _disconnect_peer(peer: int, _force: bool) -> void:
	_notify(peer, WirePacket.Kind.GOODBYE)
	_forget(peer)


func _put_packet_script(buffer: PackedByteArray) -> Error:
	if _status != CONNECTION_CONNECTED:
		return ERR_UNCONFIGURED
	var packet := WirePacket.new()
	packet.sender = id
	packet.bytes = buffer
	packet.mode = _mode
	packet.channel = _channel
	for peer in _connected:
		if peer == _target or (_target <= 0 and peer != -_target):
			_routes[peer].call(packet)
	return OK


func _get_packet_script() -> PackedByteArray:
	return _inbox.pop_front().bytes


func _get_available_packet_count() -> int:
	return _inbox.size()


func _get_packet_peer() -> int:
	return _inbox[0].sender


func _get_packet_mode() -> TransferMode:
	return _inbox[0].mode


func _get_packet_channel() -> int:
	return _inbox[0].channel


func _get_max_packet_size() -> int:
	return 1 << 24


func _get_connection_status() -> ConnectionStatus:
	return _status


func _get_unique_id() -> int:
	if _status == CONNECTION_DISCONNECTED:
		push_error("The multiplayer instance isn't currently active.")
		return 0
	return id


func _is_server() -> bool:
	return id == TARGET_PEER_SERVER


func _is_server_relay_supported() -> bool:
	return true


func _set_target_peer(peer: int) -> void:
	_target = peer


func _set_transfer_mode(mode: TransferMode) -> void:
	_mode = mode


func _get_transfer_mode() -> TransferMode:
	return _mode


func _set_transfer_channel(channel: int) -> void:
	_channel = channel


func _get_transfer_channel() -> int:
	return _channel
