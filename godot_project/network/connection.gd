class_name Connection
extends Node
## Hosts, joins and leaves with Godot's ordinary ENet peer. The addon needs to be told nothing.

## [member mode] or [member status] has changed.
signal changed
## This machine is about to stop being its own server.
signal joining
## This machine is on its own again, by choice or not.
signal ended

enum Mode { ALONE, HOSTING, JOINING, JOINED }

## Where a host listens. "*" lets other computers join.
@export var listen_address := "*"

var mode := Mode.ALONE
## A sentence for the player.
var status := "Playing alone."
## Whether [member status] reports a failure.
var has_failed := false

var _place := ""

# ENet by itself keeps trying for half a minute.
@onready var _join_timeout: Timer = $JoinTimeout


func _ready() -> void:
	multiplayer.peer_connected.connect(_show_company.unbind(1))
	multiplayer.peer_disconnected.connect(_show_company.unbind(1))
	multiplayer.connected_to_server.connect(_on_connected_to_server)
	# Deferred, so that the peer is not replaced while it is being polled.
	multiplayer.connection_failed.connect(_on_join_failed, CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(_on_server_disconnected, CONNECT_DEFERRED)
	_join_timeout.timeout.connect(_on_join_failed)


## Port 0 takes any free port.
func host(port: int) -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(listen_address)
	if peer.create_server(port) != OK:
		_report("Could not host on port %d. Is another game using it?" % port, true)
		return
	multiplayer.multiplayer_peer = peer
	mode = Mode.HOSTING
	_place = "port %d" % peer.host.get_local_port()
	_show_company()


func join(address: String, port: int) -> void:
	if address.is_empty() or port == 0:
		_report("Enter the host's address and port.", true)
		return
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(address, port) != OK:
		_report("Could not find %s. Check the address." % address, true)
		return
	joining.emit()
	multiplayer.multiplayer_peer = peer
	mode = Mode.JOINING
	_place = "%s, port %d" % [address, port]
	_join_timeout.start()
	_report("Joining %s…" % _place)


func leave() -> void:
	_end()
	_report("Playing alone.")


func _end() -> void:
	_join_timeout.stop()
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	mode = Mode.ALONE
	ended.emit()


func _show_company() -> void:
	var count := multiplayer.get_peers().size() + 1
	var players := "1 player" if count == 1 else "%d players" % count
	match mode:
		Mode.HOSTING:
			_report("Hosting on %s: %s." % [_place, players])
		Mode.JOINED:
			_report("Joined %s: %s." % [_place, players])


func _report(text: String, failed := false) -> void:
	status = text
	has_failed = failed
	changed.emit()


func _on_connected_to_server() -> void:
	_join_timeout.stop()
	mode = Mode.JOINED
	_show_company()


func _on_join_failed() -> void:
	if mode == Mode.JOINING:
		_end()
		_report("No answer from %s. Is a game hosted there?" % _place, true)


func _on_server_disconnected() -> void:
	if mode == Mode.JOINED:
		_end()
		_report("The host has gone. Playing alone.", true)
