class_name LabReset
extends Node
## Puts every station back as it began. Any peer may ask, and the server carries it out.

## The parent of the stations.
@export var stations: Node3D

# Limits how often, since one reset sends every item to every peer.
@onready var _pause: Timer = $Pause


func request() -> void:
	var status := multiplayer.multiplayer_peer.get_connection_status()
	if status == MultiplayerPeer.CONNECTION_CONNECTED:
		_carry_out.rpc_id(1)


@rpc("any_peer", "call_local", "reliable")
func _carry_out() -> void:
	if not multiplayer.is_server() or not _pause.is_stopped():
		return
	_pause.start()
	InteractionSystem.reset_all(self)
	stations.propagate_call(&"put_back")
