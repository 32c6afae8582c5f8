@icon("../icons/interaction_debug_draw.svg")
class_name InteractionDebugDraw
extends Node
## Draws what a hand reaches, and what it finds, in the running game.
##
## As a child of an [InteractorNode] it draws that hand. Anywhere else it draws every hand that
## shares its [member Node.multiplayer]. [member InteractionDebugPanel.drawing] adds one for you.
## [br][br]
## The ray, its sweep, the near sphere and the cone are blue, and triggers violet. The focus is
## green, a target that is aimed at but refused orange, and any other collider that stops the ray
## red. A hand that is inactive, or that another peer controls, shows only its reach, in grey.
## [br][br]
## It works on every peer, also in a headset. In a release export it does nothing at all, so it can
## stay in the scene.

# gdlint: disable=load-constant-name
const _Roster := preload("internal/roster.gd")
const _Sketch := preload("internal/sketch.gd")
# gdlint: enable=load-constant-name
# After the game's own nodes, so that the lines do not trail the hand.
const _PROCESS_PRIORITY := 1000

## If [code]false[/code], nothing is drawn or computed on this peer.
@export var visible := true:
	set(value):
		visible = value
		_apply(is_inside_tree())
## Names the focus, what stops the ray, and the targets in a cone's reach or within
## [member InteractorNode.nearby_radius], for the hands that this peer controls.
@export var show_names := true
## Also draws the hands that other peers control, where this peer has them.
@export var show_remote_hands := true
## The render layers to draw on, on this peer. Use them to keep the lines out of a mirror or a map.
@export_flags_3d_render var layers := 1

var _roster := _Roster.new()
# By the hand's instance id. Each is in its hand's viewport, which may free it.
var _sketches: Dictionary[int, Variant] = {}


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = _PROCESS_PRIORITY
	process_physics_priority = _PROCESS_PRIORITY


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_apply(true)
		NOTIFICATION_EXIT_TREE:
			_apply(false)
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_keep_only([])
		# With physics on its own thread, the world can be asked only during a tick.
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_survey()
		NOTIFICATION_INTERNAL_PROCESS:
			for sketch: Variant in _sketches.values():
				if is_instance_valid(sketch):
					(sketch as _Sketch).redraw(show_names, layers)


func _apply(is_in_tree: bool) -> void:
	var is_working := visible and is_in_tree and OS.is_debug_build()
	set_process_internal(is_working)
	set_physics_process_internal(is_working)
	if is_working:
		_roster.start(self)
	else:
		_roster.stop()
		_keep_only([])


func _survey() -> void:
	var all := _roster.get_hands()
	var hands := all.filter(_is_drawn)
	_keep_only(hands)
	# A survey asks the game's scripts, which may free the next hand or turn this node off.
	for hand: Variant in hands:
		if is_instance_valid(hand) and hand.is_inside_tree() and is_processing_internal():
			_find_sketch(hand).survey(all)


func _is_drawn(hand: InteractorNode) -> bool:
	if get_parent() is InteractorNode and hand != get_parent():
		return false
	return show_remote_hands or hand.is_locally_controlled()


func _find_sketch(hand: InteractorNode) -> _Sketch:
	var id := hand.get_instance_id()
	if is_instance_valid(_sketches.get(id)) and _sketches[id].get_parent() == hand.get_viewport():
		return _sketches[id]
	_discard(id)
	_sketches[id] = _Sketch.new(hand)
	hand.get_viewport().add_child(_sketches[id], false, Node.INTERNAL_MODE_BACK)
	return _sketches[id]


func _keep_only(hands: Array) -> void:
	for id: int in _sketches.keys():
		if not is_instance_id_valid(id) or instance_from_id(id) not in hands:
			_discard(id)


func _discard(id: int) -> void:
	if is_instance_valid(_sketches.get(id)):
		_sketches[id].queue_free()
	_sketches.erase(id)
