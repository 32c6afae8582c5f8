@tool
class_name InteractionDesktopInput
extends Node
## Works an [InteractorNode] with a keyboard, mouse or gamepad.
##
## Add it as a child of the [InteractorNode] under a player's camera. It acts only on the machine
## that controls that hand, so one player scene serves every peer.
## [br][br]
## One press is one action. If actions share a binding, the first that applies wins: throwing, then
## using the held item, then [member use_action]. A press that it acts on is marked as handled, and
## a press that the GUI has consumed is ignored.
## [br][br]
## Any default action that the project lacks is added to the [InputMap] at run time. To rebind them,
## enable the plugin and open [b]Project Settings > Input Map[/b].
## [br][br]
## A script that extends this class and overrides [method Node._input] or
## [method Node._unhandled_input] must call [code]super(event)[/code]. Other callbacks need nothing.

## For [member device]: the keyboard, the mouse and every gamepad.
const DEVICE_ALL := -1
## For [member device]: the keyboard and the mouse, but no gamepad.
const DEVICE_KEYBOARD_AND_MOUSE := -2

const _DEFAULT_ACTIONS := preload("internal/default_actions.gd")
const _Press := preload("internal/press.gd")  # gdlint: ignore=load-constant-name
const _WRONG_PARENT := "InteractionDesktopInput must be a child of an InteractorNode."

## If [code]true[/code], an item is carried only while [member use_action] is held down, and is
## dropped when the window loses focus. If [code]false[/code], one press takes it and the next
## drops it.
@export var hold_to_carry := false

## The speed of a throw along the hand's -Z axis. The pawn's own velocity is added, if it is a
## [CharacterBody3D] or a [RigidBody3D]. The server limits the sum to its maximum throw speed.
@export_range(0.0, 25.0, 0.1, "or_greater", "suffix:m/s") var throw_speed := 8.0:
	set(value):
		if is_finite(value):
			throw_speed = value
		else:
			push_error("InteractionDesktopInput.throw_speed must be finite, but got %s." % value)

## Whose input to follow, for split screen: [constant DEVICE_ALL] (-1),
## [constant DEVICE_KEYBOARD_AND_MOUSE] (-2), or one gamepad's number from
## [method Input.get_connected_joypads].
@export_range(-2, 7, 1, "or_greater") var device := DEVICE_ALL

@export_group("Actions")
## Takes the focused target if it can be taken, and otherwise uses it. With an item in hand, drops
## it. With no focus it still asks, so that [signal InteractorNode.action_completed] gives the
## reason. Empty turns it off.
@export var use_action := &"interaction_use"
## Throws the held item at [member throw_speed]. Empty turns it off.
@export var throw_action := &"interaction_throw"
## Uses the held item, which emits [signal ManipulationNode.used]. Empty turns it off.
@export var use_held_action := &"interaction_use_held"

var _hand: InteractorNode
# The presses of our actions that have not come up yet.
var _presses: Array[_Press] = []
# The one among them that keeps an item in the hand, with hold_to_carry.
var _carrying_press: _Press
var _unknown_actions: Array[StringName] = []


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
			_end_presses(func(press: _Press) -> bool: return press.was_missed())
		NOTIFICATION_UNPAUSED:
			_end_presses(func(press: _Press) -> bool: return not press.is_down())
		NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_FOCUS_OUT:
			_cancel_carrying()


# A button that comes up counts even if the GUI goes on to consume the event.
func _input(event: InputEvent) -> void:
	if not _presses.is_empty():
		_end_presses(func(press: _Press) -> bool: return press.is_ended_by(event))


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_type() or not _has_local_hand() or not _follows_device(event):
		return
	var pull := _find_pull(event)
	if pull:
		if pull.acted_on:
			get_viewport().set_input_as_handled()
		return
	var holding := _hand.has_requested_grip()
	if holding and _is_press_of(event, throw_action):
		_begin_press(event, throw_action)
		_release(_throw_velocity())
	elif holding and _hand.get_held_target() and _is_press_of(event, use_held_action):
		_begin_press(event, use_held_action)
		_hand.request_interaction()
	elif _is_press_of(event, use_action):
		var press := _begin_press(event, use_action)
		if holding:
			_release(Vector3.ZERO)
		else:
			_take_or_use(press)
	elif event is InputEventJoypadMotion:
		_spend_idle_pull(event)


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is InteractorNode else [_WRONG_PARENT]


func _attach() -> void:
	_DEFAULT_ACTIONS.add_to_input_map()
	_hand = get_parent() as InteractorNode
	if not _hand:
		push_error("%s: %s" % [get_path(), _WRONG_PARENT])


func _detach() -> void:
	_cancel_carrying()
	_presses.clear()
	_hand = null


func _take_or_use(press: _Press) -> void:
	var target := _hand.get_focused_target()
	if target and not _hand.can_grab(target):
		_hand.request_interaction()
		return
	_carrying_press = press if hold_to_carry else null
	_hand.request_grab()


func _release(velocity: Vector3) -> void:
	_carrying_press = null
	if _has_local_hand() and _hand.has_requested_grip():
		_hand.request_release(velocity, Vector3.ZERO)


func _cancel_carrying() -> void:
	if not _carrying_press:
		return
	_carrying_press = null
	if _has_local_hand() and _hand.has_requested_grip():
		_hand.cancel_grip(InteractionSystem.RELEASE_CANCELLED)


func _throw_velocity() -> Vector3:
	var velocity := -_hand.global_basis.z.normalized() * throw_speed
	var pawn := _hand.find_pawn()
	if pawn is CharacterBody3D:
		var character := pawn as CharacterBody3D
		velocity += character.velocity + character.get_platform_velocity()
	elif pawn is RigidBody3D:
		velocity += (pawn as RigidBody3D).linear_velocity
	return velocity


func _has_local_hand() -> bool:
	return is_instance_valid(_hand) and _hand.is_locally_controlled()


# The keyboard and the first gamepad are both device 0, so the number cannot tell them apart.
func _follows_device(event: InputEvent) -> bool:
	if device == DEVICE_ALL:
		return true
	if event is InputEventKey or event is InputEventMouse:
		return device == DEVICE_KEYBOARD_AND_MOUSE
	return event.device == device


func _is_press_of(event: InputEvent, action: StringName) -> bool:
	if InputMap.has_action(action):
		return event.is_action_pressed(action)
	if not action.is_empty() and action not in _unknown_actions:
		_unknown_actions.append(action)
		push_error('%s: add the action "%s" to the Input Map.' % [get_path(), action])
	return false


# An axis reports "pressed" again at every step of its travel. This finds the press it continues.
func _find_pull(event: InputEvent) -> _Press:
	if event is InputEventJoypadMotion:
		for press in _presses:
			if press.is_same_control(event):
				return press
	return null


# A trigger pulled with an empty hand must not fire later, when an item arrives under it.
func _spend_idle_pull(event: InputEvent) -> void:
	for action: StringName in [throw_action, use_held_action]:
		if _is_press_of(event, action):
			_watch(_Press.new(event, action))
			return


func _begin_press(event: InputEvent, action: StringName) -> _Press:
	get_viewport().set_input_as_handled()
	var press := _Press.new(event, action)
	press.acted_on = true
	_watch(press)
	return press


func _watch(press: _Press) -> void:
	_presses.append(press)
	# The internal callback leaves set_physics_process() to a script that extends this one.
	set_physics_process_internal(true)


func _end_presses(has_ended: Callable) -> void:
	for press: _Press in _presses.filter(has_ended):
		_presses.erase(press)
		if press == _carrying_press:
			_release(Vector3.ZERO)
	set_physics_process_internal(not _presses.is_empty())
