extends RefCounted
## Stands between one client and a server on this machine, and takes the server's data slowly.
##
## The system would hide that from a TCP sender behind megabytes of buffer, which a real link lacks.
## So [member most_waiting] tells how much the server has had under way at once.

const BYTES_A_FRAME := 3000

## Where the client is to connect.
var port: int
## The server's bytes that have been passed on, and the most that have waited for that.
var passed := 0
var most_waiting := 0

var _tcp := TCPServer.new()
var _udp := UDPServer.new()
var _client: Object
var _server: Object
var _waiting: Array[PackedByteArray] = []
var _waiting_bytes := 0


func _init(address: String, server_port: int, is_udp: bool) -> void:
	var listener: Object = _udp if is_udp else _tcp
	listener.listen(0, address)
	port = listener.get_local_port()
	_server = PacketPeerUDP.new() if is_udp else StreamPeerTCP.new()
	_server.connect_to_host(address, server_port)


## Call once a frame.
func pump() -> void:
	if _udp.is_listening():
		_udp.poll()
	for listener: Object in [_tcp, _udp]:
		if not _client and listener.is_connection_available():
			_client = listener.take_connection()
	if not _client or not _is_open(_server) or not _is_open(_client):
		return
	for bytes in _read(_client):
		_write(_server, bytes)
	for bytes in _read(_server):
		_waiting.append(bytes)
		_waiting_bytes += bytes.size()
	most_waiting = maxi(most_waiting, _waiting_bytes)
	var goal := passed + BYTES_A_FRAME
	while _waiting and passed < goal:
		passed += _waiting[0].size()
		_waiting_bytes -= _waiting[0].size()
		_write(_client, _waiting.pop_front())


func _is_open(end: Object) -> bool:
	return end is PacketPeerUDP or (end.poll() == OK and end.get_status() == end.STATUS_CONNECTED)


func _read(end: Object) -> Array[PackedByteArray]:
	var all: Array[PackedByteArray] = []
	while end is PacketPeerUDP and end.get_available_packet_count() > 0:
		all.append(end.get_packet())
	while end is StreamPeerTCP and end.get_available_bytes() > 0:
		all.append(end.get_data(mini(end.get_available_bytes(), 1400))[1])
	return all


func _write(end: Object, bytes: PackedByteArray) -> void:
	end.call("put_packet" if end is PacketPeerUDP else "put_data", bytes)
