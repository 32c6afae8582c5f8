extends RefCounted
# Keeps an open panel's copy of the server's claims fresh. Not part of the public API.

const _INTERVAL := 0.5
const _INTERVAL_WHEN_REFUSED := 5.0

var text := "Waiting for the server."

var _is_waiting := false
var _next_tick := 0
var _peer_id := 0


# Adapts a function that takes only the text to InteractionSystem.request_debug_command().
static func text_only(on_text: Callable) -> Callable:
	return func(_allowed: bool, answer: String) -> void:
		if on_text.is_valid():
			on_text.call(answer)


func poll(any_node: Node) -> void:
	var peer := any_node.multiplayer.multiplayer_peer
	var is_online := peer and peer.get_connection_status() == peer.CONNECTION_CONNECTED
	var peer_id := peer.get_instance_id() if is_online else 0
	if not _is_waiting and (Engine.get_physics_frames() >= _next_tick or peer_id != _peer_id):
		_is_waiting = true
		_peer_id = peer_id
		InteractionSystem.request_debug_command(any_node, &"claims", _on_answer)


func _on_answer(allowed: bool, answer: String) -> void:
	var pause := _INTERVAL if allowed else _INTERVAL_WHEN_REFUSED
	_next_tick = Engine.get_physics_frames() + ceili(pause * Engine.physics_ticks_per_second)
	_is_waiting = false
	text = answer
