@tool
@icon("../icons/interaction_placement.svg")
class_name InteractionPlacement
extends Node
## Shows a ghost of the held item on the surface that an [InteractorNode] aims at, and puts the item
## down there.
##
## Add it as a child of the [InteractorNode]. It acts only on the machine that controls that hand.
## The ghost stands with the item's +Y out of the surface. It is green if the surface is level
## enough and [method InteractorNode.can_place] agrees, and otherwise red.
## [br][br]
## Beside an [InteractionDesktopInput], the press that would drop the item places it at a green
## ghost, and the actions that push, pull and turn the item turn the ghost. A hand with
## [constant InteractorNode.SEARCH_NEAR] has its ghost on the surface just below the item, turned as
## the item is. Beside an [InteractionXRInput], letting go gently places it.
## [br][br]
## There is no ghost of a handle, a jointed body, a ragdoll, an item that is too heavy or that
## another player also holds, or one that a [Dock] is about to take.

# gdlint: disable=load-constant-name
const _DockWatch := preload("internal/dock_watch.gd")
const _Ghost := preload("internal/ghost.gd")
const _Hull := preload("internal/hull.gd")
const _Parts := preload("internal/parts.gd")
const _Spot := preload("internal/spot.gd")
const _Weight := preload("internal/weight.gd")
# gdlint: enable=load-constant-name
const _WRONG_PARENT := "InteractionPlacement must be a child of an InteractorNode."
const _NOT_NEGATIVE := "finite and not negative"
const _HALF_TURN := "from 0 to PI radians"
# Before the game moves a ship, while its node and its collider are still in one place.
const _PHYSICS_PRIORITY := -1000
# After the game's own nodes, so that the ghost does not trail a ship by a frame.
const _PROCESS_PRIORITY := 1000

## If [code]false[/code], there is no ghost, and the hand drops things as it does without this node.
@export var enabled := true:
	set(value):
		enabled = value
		_refresh()
## The middle of the item snaps to a grid of this size, in the axes of the body that it stands on.
## 0 is no grid.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:m") var grid_size := 0.0:
	set(value):
		grid_size = _checked(grid_size, value, INF, "grid_size", _NOT_NEGATIVE)
## The item's heading snaps to multiples of this angle, in radians, from the axes of the body that
## it stands on. 0 is any heading.
@export_range(0.0, 180.0, 0.1, "radians_as_degrees") var angle_step := 0.0:
	set(value):
		angle_step = _checked(angle_step, value, PI, "angle_step", _HALF_TURN)
## The steepest surface with a green ghost, in radians. 90° includes walls, and 180° ceilings.
@export_range(0.0, 180.0, 0.1, "radians_as_degrees") var maximum_slope := deg_to_rad(30.0):
	set(value):
		maximum_slope = _checked(maximum_slope, value, PI, "maximum_slope", _HALF_TURN)

@export_group("Colors")
## The colour of a ghost where the item can be placed.
@export var valid_color := Color(0.3, 1.0, 0.45, 0.5)
## The colour of a ghost where it cannot.
@export var invalid_color := Color(1.0, 0.25, 0.2, 0.5)

var _hand: InteractorNode
var _docks := _DockWatch.new()
var _ghost := _Ghost.new(self)
# Null while there is no ghost.
var _spot: _Spot
var _is_valid := false
# The item that _turn is about.
var _item_id := 0
# How far the ghost is turned from the hand, or with a near hand, from the item.
var _turn := 0.0


## The first such node under [param hand], or null. Works on every peer.
static func find_on(hand: InteractorNode) -> InteractionPlacement:
	if is_instance_valid(hand):
		for child in hand.get_children():
			if child is InteractionPlacement:
				return child
	return null


func _init() -> void:
	# In the editor they would be saved into the scene.
	if not Engine.is_editor_hint():
		process_physics_priority = _PHYSICS_PRIORITY
		process_priority = _PROCESS_PRIORITY


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_ENTER_TREE:
			update_configuration_warnings()
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_attach()
		NOTIFICATION_EXIT_TREE:
			_detach()
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_search()
		NOTIFICATION_INTERNAL_PROCESS:
			_draw_ghost()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_hide()


## Whether a ghost is shown, green or red. It is found anew in each physics tick. Always
## [code]false[/code] where the hand is not controlled.
func has_ghost() -> bool:
	return _spot != null and _spot.exists() and _holds_same_item()


## Whether there is a ghost and it is green. Works where the hand is controlled.
func is_ghost_valid() -> bool:
	return _is_valid and has_ghost()


## Where the item would be put, in world space and with no scale, or the identity with no ghost.
## Works where the hand is controlled.
func get_ghost_transform() -> Transform3D:
	return _spot.locate() if has_ghost() else Transform3D.IDENTITY


## The body that the ghost stands on, or null. Works where the hand is controlled.
func get_surface() -> Node3D:
	return _spot.surface if has_ghost() else null


## Turns the ghost by [param angle] radians, anticlockwise as seen from above, from the next physics
## tick until the item leaves the hand. Call it where the hand is controlled.
func turn_ghost(angle: float) -> void:
	if is_finite(angle):
		_turn = wrapf(_turn + angle, -PI, PI)
	else:
		push_error("InteractionPlacement.turn_ghost() needs a finite angle, not %s." % angle)


## Calls [method InteractorNode.request_place] if the ghost is green, and says whether it did. The
## server may still refuse. Call it where the hand is controlled.
func place() -> bool:
	if not is_ghost_valid():
		return false
	var pose := get_ghost_transform()
	_hide()
	_hand.request_place(pose)
	return true


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not InteractorNode:
		return [_WRONG_PARENT]
	return []


func _attach() -> void:
	_hand = get_parent() as InteractorNode
	if not _hand:
		push_error("%s: %s" % [get_path(), _WRONG_PARENT])
		return
	_hand.held_target_changed.connect(_refresh.unbind(1))
	_refresh.call_deferred()


func _detach() -> void:
	if _hand:
		_hand.held_target_changed.disconnect(_refresh.unbind(1))
		_hand = null
		_docks.follow(null)
		_stop()


func _refresh() -> void:
	if not _hand:
		return
	var is_on := enabled and _hand.is_locally_controlled()
	if is_on:
		_docks.follow(get_tree())
	if is_on and _hand.get_held_target():
		# The internal callbacks leave set_process() to a script that extends this one.
		set_physics_process_internal(true)
		set_process_internal(true)
	else:
		_stop()


func _stop() -> void:
	set_physics_process_internal(false)
	set_process_internal(false)
	_item_id = 0
	_hide()
	_ghost.discard()


func _hide() -> void:
	_spot = null
	_ghost.hide()


func _search() -> void:
	_spot = null
	var item := _find_placeable()
	if not item:
		return
	var hull := _Hull.new(item)
	var spot := _Spot.new(_hand, hull)
	if item.get_instance_id() != _item_id:
		_item_id = item.get_instance_id()
		_turn = 0.0 if spot.is_below else spot.measure_turn()
	if spot.find(grid_size, angle_step, _turn):
		_spot = spot
		_is_valid = spot.is_within(maximum_slope) and _hand.can_place(spot.locate())
		_ghost.copy(item, hull.bounds, not spot.is_below)


func _draw_ghost() -> void:
	if has_ghost():
		_ghost.show(_spot.locate_drawn(), valid_color if _is_valid else invalid_color)
	else:
		_ghost.hide()


# A client goes on holding its item until the server has answered a release.
func _holds_same_item() -> bool:
	var item := _hand.get_requested_target()
	return item != null and item.get_instance_id() == _item_id


func _find_placeable() -> Node3D:
	var item := _hand.get_held_target()
	if not item or item != _hand.get_requested_target() or not item.is_inside_tree():
		return null
	var part := _Parts.find_manipulation(item)
	if not part or not _Parts.is_portable(part) or _docks.is_taking(item):
		return null
	var is_own := not _Parts.is_held_by_others(part, _hand)
	return item if is_own and not _Weight.is_too_heavy(part, part.get_hand_count()) else null


func _checked(fallback: float, value: float, most: float, property: String, rule: String) -> float:
	# The inspector's 180° is a little over PI.
	if is_finite(value) and value >= 0.0 and (value <= most or is_equal_approx(value, most)):
		return value
	push_error("InteractionPlacement.%s must be %s, but got %s." % [property, rule, value])
	return fallback
