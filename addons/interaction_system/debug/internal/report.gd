extends RefCounted
# Words the state of this peer and its hands. Not part of the public API.

const _MONITORS := "InteractionSystem/"


static func name_constant(prefix: String, value: int) -> String:
	for constant in ClassDB.class_get_integer_constant_list(&"InteractionSystem", true):
		if constant.begins_with(prefix):
			if ClassDB.class_get_integer_constant(&"InteractionSystem", constant) == value:
				return constant
	return str(value)


# The pawn and the hand. A hand that was never renamed goes by its parent, such as LeftController.
static func name_hand(hand: InteractorNode) -> String:
	var pawn := hand.find_pawn() if hand.is_inside_tree() else null
	if not pawn or pawn == hand:
		return hand.name
	var is_unnamed := hand.name == &"InteractorNode" and hand.get_parent() != pawn
	return "%s/%s" % [pawn.name, hand.get_parent().name if is_unnamed else hand.name]


static func describe_peer(api: MultiplayerAPI) -> String:
	var peer := api.multiplayer_peer
	if not peer or peer is OfflineMultiplayerPeer:
		return "Offline"
	match peer.get_connection_status():
		MultiplayerPeer.CONNECTION_DISCONNECTED:
			return "Offline"
		MultiplayerPeer.CONNECTION_CONNECTING:
			return "Connecting"
	if not api.is_server():
		return "Client, peer %d" % api.get_unique_id()
	var clients := api.get_peers().size()
	return "Server, %d %s" % [clients, "client" if clients == 1 else "clients"]


static func describe_hands(hands: Array[InteractorNode]) -> String:
	if hands.is_empty():
		return "There is no hand. Add an InteractorNode under the player's camera."
	return "\n".join(hands.map(_describe_hand))


static func explain(hands: Array[InteractorNode]) -> String:
	var parts := PackedStringArray()
	# Explaining asks the game's scripts, which may free the next hand.
	for hand: Variant in hands:
		if is_instance_valid(hand):
			var heading := name_hand(hand) + ": " if hands.size() > 1 else ""
			parts.append(heading + hand.explain(null))
	return "\n".join(parts) if parts else "There is no hand to explain."


static func describe_traffic() -> String:
	var text := "Sent %s. Received %s." % [_describe_flow("sent"), _describe_flow("received")]
	var delay := _read_monitor("interpolation_delay_ms")
	return text + ("\nItems are shown %d ms late." % roundi(delay) if delay > 0.0 else "")


static func _describe_hand(hand: InteractorNode) -> String:
	var facts := PackedStringArray()
	if not hand.active:
		facts.append("inactive")
	if not hand.can_process():
		facts.append("paused")
	if not hand.has_valid_tracking():
		facts.append("untracked")
	if hand.get_focused_target():
		facts.append("focus on %s" % hand.get_focused_target().name)
	if hand.get_held_target():
		facts.append("holds %s" % hand.get_held_target().name)
	elif hand.has_requested_grip():
		facts.append("awaits a grip")
	if hand.get_use_phase() != InteractionSystem.PHASE_NONE:
		facts.append(_describe_use(hand))
	var peer := hand.controller_peer if hand.controller_peer else hand.get_multiplayer_authority()
	var controller := "this peer" if hand.is_locally_controlled() else "peer %d" % peer
	return "%s (%s): %s" % [name_hand(hand), controller, ", ".join(facts) if facts else "idle"]


static func _describe_use(hand: InteractorNode) -> String:
	var text := name_constant("PHASE_", hand.get_use_phase())
	if hand.get_use_phase() == InteractionSystem.PHASE_HOLDING:
		text += " %d%%" % roundi(100.0 * hand.get_hold_progress())
	return text + (" on %s" % hand.get_used_target().name if hand.get_used_target() else "")


static func _describe_flow(direction: String) -> String:
	var bytes := _read_monitor("bytes_" + direction)
	return "%d B/s, %d packets/s" % [bytes, _read_monitor("packets_" + direction)]


static func _read_monitor(monitor: String) -> float:
	var id := _MONITORS + monitor
	return Performance.get_custom_monitor(id) if Performance.has_custom_monitor(id) else 0.0
