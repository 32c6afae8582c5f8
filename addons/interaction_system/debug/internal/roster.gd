extends RefCounted
# Keeps track of the hands that share a node's MultiplayerAPI. Not part of the public API.

signal answered(hand: InteractorNode, target: Node3D, action: int, reason: int)

var _owner: Node
# By instance id: whether each hand had the owner's API when it was last seen in the tree.
var _known: Dictionary[int, bool] = {}


func start(owner: Node) -> void:
	if _owner:
		return
	_owner = owner
	var tree := owner.get_tree()
	tree.node_added.connect(_on_node_added)
	for hand in tree.root.find_children("*", "InteractorNode", true, false):
		if hand.is_inside_tree():
			_on_node_added(hand)


func stop() -> void:
	if not _owner:
		return
	_owner.get_tree().node_added.disconnect(_on_node_added)
	_owner = null
	for id in _known:
		if is_instance_id_valid(id):
			(instance_from_id(id) as InteractorNode).action_completed.disconnect(_on_answer)
	_known.clear()


# Those that this peer controls come first.
func get_hands() -> Array[InteractorNode]:
	var local: Array[InteractorNode] = []
	var remote: Array[InteractorNode] = []
	for id in _known:
		var hand := instance_from_id(id) as InteractorNode
		if hand and hand.is_inside_tree() and _is_ours(hand):
			(local if hand.is_locally_controlled() else remote).append(hand)
	local.append_array(remote)
	return local


# With no hand controlled here it is another peer's, whose explanation says so.
func find_players_hands() -> Array[InteractorNode]:
	var hands := get_hands()
	var local := hands.filter(func(h: InteractorNode) -> bool: return h.is_locally_controlled())
	if local.is_empty():
		return hands.slice(0, 1)
	var pawn: Node3D = local[maxi(local.find_custom(_has_camera), 0)].find_pawn()
	return local.filter(func(hand: InteractorNode) -> bool: return hand.find_pawn() == pawn)


func _has_camera(hand: InteractorNode) -> bool:
	var camera := hand.get_viewport().get_camera_3d()
	var pawn := hand.find_pawn()
	return camera != null and pawn != null and (pawn == camera or pawn.is_ancestor_of(camera))


func _is_ours(hand: InteractorNode) -> bool:
	var id := hand.get_instance_id()
	if hand.is_inside_tree():
		_known[id] = hand.multiplayer == _owner.multiplayer
	return _known[id]


func _on_node_added(node: Node) -> void:
	if node is not InteractorNode:
		return
	var hand := node as InteractorNode
	for id: int in _known.keys():
		if not is_instance_id_valid(id):
			_known.erase(id)
	if hand.get_instance_id() not in _known:
		hand.action_completed.connect(_on_answer.bind(hand.get_instance_id()))
	_known[hand.get_instance_id()] = hand.multiplayer == _owner.multiplayer


# An earlier handler may have freed the target.
func _on_answer(target: Variant, action: int, _accepted: bool, reason: int, id: int) -> void:
	var hand := instance_from_id(id) as InteractorNode
	if hand and _owner and _is_ours(hand):
		answered.emit(hand, target if is_instance_valid(target) else null, action, reason)
