class_name Meddler
extends RefCounted
## The things that a game's signal handler might do to one machine's item, hand and pawn.

const DEEDS: Array[String] = [
	"read",
	"request",
	"cancel",
	"reset",
	"disable",
	"free_item",
	"free_hand",
	"free_pawn",
	"queue_free_item",
	"queue_free_hand",
	"queue_free_pawn",
]

## Each is null once it has been freed.
var item: Prop:
	get:
		return _level.get_node_or_null(_item_path)
var pawn: Pawn:
	get:
		return _level.get_node_or_null(_pawn_path)
var hand: InteractorNode:
	get:
		return pawn.hand if pawn else null

## Whether it has yet to act.
var is_armed := true

var _level: Node
var _is_server: bool
var _item_path: NodePath
var _pawn_path: NodePath


func _init(machine: Machine, any_item: Prop, any_pawn: Pawn) -> void:
	_level = machine.level
	_is_server = machine.api.is_server()
	_item_path = NodePath(any_item.name)
	_pawn_path = NodePath(any_pawn.name)


## Does [param deed] in the first emission of a signal, named like [code]hand.focus_changed[/code].
func lie_in_wait(signal_path: String, deed: String) -> void:
	var emitter: Node = (
		hand if signal_path.begins_with("hand.") else item.get(signal_path.get_basename())
	)
	emitter.connect(signal_path.get_extension(), _react.bind(deed))


func read() -> void:
	for node: Node in [hand, item.manipulation, item.interactable]:
		for method in ClassDB.class_get_method_list(node.get_class(), true):
			var is_getter: bool = method.name.get_slice("_", 0) in ["get", "has", "is", "can"]
			if is_getter and method.args.is_empty():
				node.call(method.name)
	item.manipulation.validate_setup()
	if _is_server:
		InteractionSystem.find_hands(item)
		InteractionSystem.find_owning_pawn(item)
		InteractionSystem.get_claimed_targets(item)


func _react(...arguments: Array) -> void:
	if not is_armed:
		return
	is_armed = false
	var deed: String = arguments.back()
	if deed.begins_with("free_"):
		get(deed.trim_prefix("free_")).free()
	elif deed.begins_with("queue_free_"):
		get(deed.trim_prefix("queue_free_")).queue_free()
	else:
		call(deed if deed == "read" else "_" + deed)


func _request() -> void:
	if hand.is_locally_controlled():
		hand.clear_focus()
		hand.refresh_focus()
		hand.can_grab(item)
		hand.can_use(item)
		hand.request_release(Vector3.ZERO, Vector3.ZERO)
		hand.request_interaction_with(item)
		hand.request_grab_target(item)


func _cancel() -> void:
	hand.cancel_grip(InteractionSystem.RELEASE_CANCELLED)
	if _is_server:
		item.manipulation.cancel_all_grips()


func _reset() -> void:
	if _is_server:
		item.interactable.state = &"reset"
		item.manipulation.set_home_transform(item.global_transform)
		item.manipulation.reset_manipulation()
		item.manipulation.sync_transform()
		InteractionSystem.reset_all(item)


func _disable() -> void:
	for on in [false, true]:
		hand.active = on
		if _is_server:
			item.manipulation.grab_enabled = on
			item.interactable.enabled = on
