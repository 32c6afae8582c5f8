extends Node
## Stands in for the hub of another release of the addon, and as a server answers with its version.

const VERSION := 77

var heard: Array[PackedByteArray] = []


func _init() -> void:
	name = "InteractionHub"
	# Godot numbers these apart from a script's @rpc methods, and the real hub has no script.
	for method in [&"reliable", &"unreliable"]:
		rpc_config(method, {rpc_mode = MultiplayerAPI.RPC_MODE_ANY_PEER})


func reliable(packet: PackedByteArray) -> void:
	heard.append(packet)
	if multiplayer.is_server():
		reliable.rpc_id(multiplayer.get_remote_sender_id(), PackedByteArray([VERSION]))


func unreliable(packet: PackedByteArray) -> void:
	heard.append(packet)
