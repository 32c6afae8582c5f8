@tool
@icon("../icons/interaction_climber.svg")
class_name InteractionClimber
extends Node
## Moves a pawn whose hands hold an [InteractionClimbable].
##
## Add it as a child of the player's [CharacterBody3D], or of an [XROrigin3D] that has no body. It
## acts only on the peer that controls the hands, from the request on and without waiting for the
## server. The other peers see the pawn as the game replicates it.
## [br][br]
## A hand with [constant InteractorNode.SEARCH_NEAR] stays where it took hold, so pulling it down
## lifts the pawn. The newest hand leads. Any other hand climbs as on a ladder, with the movement
## keys. A body never passes through what it collides with.
## [br][br]
## The pawn's own movement must wait meanwhile:
## [codeblock]
## func _physics_process(delta):
##     if $InteractionClimber.is_climbing(): return
## [/codeblock]
## Under an [XROrigin3D], its speeds are multiplied by [member XROrigin3D.world_scale]. A script
## that extends this class may override any callback.

## The first hand has taken hold. Fires on the peer that controls the hands.
signal climb_started
## Follows each [signal climb_started] once, on the peer that controls the hands. [param velocity]
## is the fling plus the motion of what was climbed, in world space. A [CharacterBody3D] has been
## given it.
signal climb_ended(velocity: Vector3)

# gdlint: disable=load-constant-name
const _Climb := preload("internal/climb.gd")
const _Hands := preload("internal/climbing_hands.gd")
# gdlint: enable=load-constant-name
const _WRONG_PARENT := "InteractionClimber must be a child of a CharacterBody3D or an XROrigin3D."
const _SECOND := "This pawn has another InteractionClimber, whose properties count. Remove one."
const _NO_ACTION := '%s: add the action "%s" to the Input Map, or name another under Ladders.'
# After the input and what moves a ship, and before held items are placed.
const _PRIORITY := 500

## The pawn leaves at this many times the speed of the last pull. 0 turns flinging off. Read where
## the hands are controlled.
@export_range(0.0, 2.0, 0.01, "or_greater") var fling_strength := 1.0:
	set(value):
		fling_strength = _checked(fling_strength, value, "fling_strength")
## The fastest fling. Read where the hands are controlled.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var max_fling_speed := 5.0:
	set(value):
		max_fling_speed = _checked(max_fling_speed, value, "max_fling_speed")
## How fast a body gets onto a ledge: when its last hand lets go with the eyes above that, or at the
## top of a ladder. 0 turns that off. Read where the hands are controlled.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var ledge_speed := 3.0:
	set(value):
		ledge_speed = _checked(ledge_speed, value, "ledge_speed")

@export_group("Ladders", "ladder_")
## How fast the keys climb. Read where the hands are controlled.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var ladder_speed := 2.0:
	set(value):
		ladder_speed = _checked(ladder_speed, value, "ladder_speed")
## The [InputMap] action that climbs up, where the hands are controlled. Empty turns it off. The
## ready-made desktop player goes by its own movement keys.
@export var ladder_up_action := &"interaction_move_forward"
## As [member ladder_up_action], for down. Read where the hands are controlled.
@export var ladder_down_action := &"interaction_move_back"
## As [member ladder_up_action], for the left. Read where the hands are controlled.
@export var ladder_left_action := &"interaction_move_left"
## As [member ladder_up_action], for the right. Read where the hands are controlled.
@export var ladder_right_action := &"interaction_move_right"

var _climbing_hands: _Hands
# It is shared by all the climbers of a pawn, and worked by the one that began it.
var _climb: _Climb
# Returns the keys as Input.get_vector() does.
var _read_ladder_keys := _read_ladder_actions
var _has_named_missing_action := false
# The part of the last climb_ended's velocity that was the climbable's own.
var _wall_velocity := Vector3.ZERO


func _init() -> void:
	# In the editor they would be saved into the scene.
	if not Engine.is_editor_hint():
		process_priority = _PRIORITY
		process_physics_priority = _PRIORITY


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	if what == NOTIFICATION_INTERNAL_PROCESS:
		if _climbing_hands.look() or _climb:
			_advance(get_process_delta_time())
	elif what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
		_climbing_hands.look()
		_advance(get_physics_process_delta_time())
	elif what == NOTIFICATION_ENTER_TREE:
		_attach_to_pawn()
	elif what == NOTIFICATION_EXIT_TREE or what == NOTIFICATION_DISABLED:
		stop_climbing()


## Whether it is moving the pawn: while a hand holds on, and on the way onto a ledge. False where
## the hands are not controlled.
func is_climbing() -> bool:
	return _climb != null


## Lets go with every hand, with no fling. Call it on the peer that controls the hands.
func stop_climbing() -> void:
	if not _climb:
		return
	var holds := _climb.climber._climbing_hands.give_up()
	_climb.climber._end_climb()
	for hold in holds:
		hold.cancel()


func _get_configuration_warnings() -> PackedStringArray:
	if not _has_pawn():
		return [_WRONG_PARENT]
	return [] if _list_climbers(get_parent()).front() == self else [_SECOND]


func _has_pawn() -> bool:
	return get_parent() is CharacterBody3D or get_parent() is XROrigin3D


func _attach_to_pawn() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
		return
	_climbing_hands = _Hands.new(get_parent())
	# The internal callbacks leave set_process() to a script that extends this one.
	set_process_internal(_has_pawn())
	set_physics_process_internal(false)
	if not _has_pawn():
		push_error("%s: %s" % [get_path(), _WRONG_PARENT])


func _advance(delta: float) -> void:
	if not _climb:
		_begin_climb()
	elif _climb.climber != self:
		_climbing_hands.give_up()
	elif not _climb.advance(_climbing_hands, delta):
		_end_climb()


func _begin_climb() -> void:
	var holds := _climbing_hands.holds.filter(func(hold: _Hands.Hold) -> bool: return hold.is_on)
	_climbing_hands.holds.assign(holds)
	if holds.is_empty():
		return
	var climb := _Climb.new(self, holds[-1])
	var climbers := _list_climbers(climb.body.pawn)
	if self not in climbers:
		climbers.append(self)
	set_physics_process_internal(true)
	climb.audience.assign(climbers)
	for climber in climbers:
		climber._climb = climb
	for climber: Variant in climbers:
		# A handler may have ended the climb, or freed the player.
		if is_instance_valid(climber) and not climb.is_over:
			climb.told.append(climber)
			climber.climb_started.emit()


func _end_climb() -> void:
	var climb := _climb
	var velocity := climb.finish()
	set_physics_process_internal(false)
	for climber: Variant in climb.audience:
		if is_instance_valid(climber):
			climber._climb = null
			climber._wall_velocity = climb.wall_velocity
	for climber: Variant in climb.told:
		if is_instance_valid(climber):
			climber.climb_ended.emit(velocity)


# For a pawn whose own script must find it in step with a moving wall.
func _follow_wall() -> void:
	if _climb:
		_climb.body.follow_wall()


func _list_climbers(pawn: Node) -> Array[InteractionClimber]:
	var climbers: Array[InteractionClimber] = []
	for node in pawn.find_children("*", "Node", true, false):
		if node is InteractionClimber:
			climbers.append(node)
	return climbers


func _read_ladder_actions() -> Vector2:
	return Vector2(
		_strength_of(ladder_right_action) - _strength_of(ladder_left_action),
		_strength_of(ladder_down_action) - _strength_of(ladder_up_action)
	)


func _strength_of(action: StringName) -> float:
	if InputMap.has_action(action):
		return Input.get_action_strength(action)
	if action and not _has_named_missing_action:
		_has_named_missing_action = true
		push_error(_NO_ACTION % [get_path(), action])
	return 0.0


func _checked(fallback: float, value: float, property: String) -> float:
	if is_finite(value) and value >= 0.0:
		return value
	push_error(
		"InteractionClimber.%s must be finite and 0 or more, but got %s." % [property, value]
	)
	return fallback
