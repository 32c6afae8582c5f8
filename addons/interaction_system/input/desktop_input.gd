@tool
@icon("../icons/interaction_desktop_input.svg")
class_name InteractionDesktopInput
extends Node
## Works an [InteractorNode] with a keyboard, mouse or gamepad.
##
## Add it as a child of the [InteractorNode] under a player's camera. It acts only on the machine
## that controls that hand, so one player scene serves every peer.
## [br][br]
## One press is one action. If actions share a binding, the first that applies wins: throwing, then
## using the held item, then [member use_action], then choosing an entry, then turning, pushing and
## pulling. A press that it acts on is marked as handled, and a press that the GUI has consumed is
## ignored.
## [br][br]
## A held item's options with [member InteractionOption.for_holder] each run on their
## [member InteractionOption.holder_action], or else on [member use_held_action]. The default action
## [code]interaction_reload[/code] (R, the top face button) is there for that. Of two such buttons
## the later wins, and an earlier one that is still down goes on repeating afterwards.
## [br][br]
## With an [InteractionPointer] beside it, [member use_held_action] clicks the panel that an empty
## hand points at. So does [member use_action], while [method get_entries] is empty.
## [br][br]
## With an [InteractionPlacement] beside it, dropping puts the item at a green ghost. While there is
## a ghost, [member push_action], [member pull_action] and [member turn_action] turn that.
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
## What [method get_entries] lists: an [code]action[/code], a [code]target[/code] and an
## [code]option[/code].
const Entry := preload("entry.gd")

const _DEFAULT_ACTIONS := preload("internal/default_actions.gd")
# gdlint: disable=load-constant-name
const _Placing := preload("internal/placing.gd")
const _Press := preload("internal/press.gd")
const _Presses := preload("internal/presses.gd")
const _Selection := preload("internal/selection.gd")
const _Steering := preload("internal/steering.gd")
const _Tool := preload("internal/desktop_tool.gd")
# gdlint: enable=load-constant-name
const _WRONG_PARENT := "InteractionDesktopInput must be a child of an InteractorNode."

## If [code]true[/code], an item is carried only while [member use_action] is held down, and is
## dropped when the window loses focus. If [code]false[/code], one press takes it and the next
## drops it, or uses an option that has [member InteractionOption.allow_while_holding].
@export var hold_to_carry := false

## The speed of a throw along the hand's -Z axis. The pawn's own velocity is added, if it is a
## [CharacterBody3D] or a [RigidBody3D]. The server limits the sum to its maximum throw speed.
@export_range(0.0, 25.0, 0.1, "or_greater", "suffix:m/s") var throw_speed := 8.0:
	set(value):
		throw_speed = _finite_or(throw_speed, value, "throw_speed")

## Whose input to follow, for split screen: [constant DEVICE_ALL] (-1),
## [constant DEVICE_KEYBOARD_AND_MOUSE] (-2), or one gamepad's number from
## [method Input.get_connected_joypads].
@export_range(-2, 7, 1, "or_greater") var device := DEVICE_ALL

@export_group("Actions")
## Does the selected one of [method get_entries]: takes, uses or drops. Letting it go is
## [method InteractorNode.release_interaction], and during a use it is the second press. With no
## focus it still asks, so that [signal InteractorNode.action_completed] gives the reason. Empty
## turns it off.
@export var use_action := &"interaction_use"
## Throws the held item at [member throw_speed]. Empty turns it off.
@export var throw_action := &"interaction_throw"
## Uses the held item: runs its option that has no [member InteractionOption.holder_action], or else
## emits [signal ManipulationNode.used]. Meanwhile its strength goes to
## [method InteractorNode.set_use_amount]. Empty turns it off.
@export var use_held_action := &"interaction_use_held"
## While it is held, the mouse turns the held item or drags a handle, and so does the right stick of
## the gamepad that holds it. Of an item with spring movement that others carry too, it swings this
## hand's end. See [method is_turning]. Empty turns it off.
@export var turn_action := &"interaction_turn"
## Moves the held item or a handle away, or turns a wheel clockwise. While [member turn_action] is
## held, enlarges an item whose profile allows scaling. Empty turns it off.
@export var push_action := &"interaction_push"
## The opposite of [member push_action]. Empty turns it off.
@export var pull_action := &"interaction_pull"
## Selects the entry above, while there are several. Empty turns it off.
@export var previous_action := &"interaction_push"
## Selects the entry below, while there are several. Empty turns it off.
@export var next_action := &"interaction_pull"

@export_group("Speeds")
## How far one step pushes an item or a linear handle. A notch of the mouse wheel is one step.
@export_range(0.01, 1.0, 0.01, "or_greater", "suffix:m") var push_step := 0.1:
	set(value):
		push_step = _finite_or(push_step, value, "push_step")
## How far one step turns a rotary handle, in radians.
@export_range(1.0, 90.0, 0.1, "radians_as_degrees") var turn_step := deg_to_rad(15.0):
	set(value):
		if is_finite(value) and absf(value) > TAU:
			push_error("InteractionDesktopInput.turn_step is in radians, but got %s." % value)
		else:
			turn_step = _finite_or(turn_step, value, "turn_step")
## How much one step enlarges an item: 0.1 is a tenth.
@export_range(0.01, 1.0, 0.01) var scale_step := 0.1:
	set(value):
		scale_step = _finite_or(scale_step, value, "scale_step")
## How many steps a second a held key or gamepad button makes.
@export_range(1.0, 60.0, 0.1, "or_greater", "suffix:/s") var step_rate := 12.0:
	set(value):
		step_rate = _finite_or(step_rate, value, "step_rate")
## The turn, in radians, for each pixel that the mouse moves.
@export_range(0.01, 2.0, 0.01, "radians_as_degrees") var mouse_sensitivity := deg_to_rad(0.3):
	set(value):
		mouse_sensitivity = _finite_or(mouse_sensitivity, value, "mouse_sensitivity")
## The turn, in radians, in one second with the stick pushed all the way.
@export_range(10.0, 720.0, 1.0, "radians_as_degrees") var stick_sensitivity := PI:
	set(value):
		stick_sensitivity = _finite_or(stick_sensitivity, value, "stick_sensitivity")

var _hand: InteractorNode
var _placing := _Placing.new()
var _presses := _Presses.new()
var _selection := _Selection.new()
var _steering := _Steering.new(self, _presses)
var _tool := _Tool.new()
# The press that keeps an item in the hand, with hold_to_carry.
var _carrying_press: _Press
# The press that keeps a hold or a use going.
var _using_press: _Press
# The press that keeps a panel's mouse button down.
var _clicking_press: _Press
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
			if _tool.is_resuming:
				_tool.advance()
		NOTIFICATION_INTERNAL_PROCESS:
			_steering.advance(get_process_delta_time())
			set_process_internal(_steering.is_busy())
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_tool.release_all()
		NOTIFICATION_UNPAUSED:
			_end_presses(func(press: _Press) -> bool: return not press.is_down())
		NOTIFICATION_WM_WINDOW_FOCUS_OUT, NOTIFICATION_APPLICATION_FOCUS_OUT:
			_tool.release_all()
			_stop_clicking(false)
			_stop_using()
			_cancel_carrying()


# A button that comes up counts even if the GUI goes on to consume the event.
func _input(event: InputEvent) -> void:
	if not _presses.is_empty():
		_end_presses(func(press: _Press) -> bool: return press.is_ended_by(event))
		_tool.follow_pull(event)
		# Here rather than in _unhandled_input, to come before the camera whichever it listens to.
		if _steering.drag(event):
			get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_type() or not _has_local_hand() or not _follows_device(event):
		return
	var pull := _presses.find_pull(event)
	if pull:
		if pull.acted_on:
			get_viewport().set_input_as_handled()
		return
	var holding := _hand.has_requested_grip()
	if holding and _is_press_of(event, throw_action):
		_begin_press(event, throw_action)
		_release(_throw_velocity())
	elif holding and _use_item(event):
		return
	elif _is_click(event):
		_click(event)
	elif _is_press_of(event, use_action):
		_act(_begin_press(event, use_action))
	elif _choose(event):
		get_viewport().set_input_as_handled()
	elif _steering.has_item() and _steer(event):
		set_process_internal(true)
	elif event is InputEventJoypadMotion:
		_spend_idle_pull(event)


## Whether [member turn_action] is held with an item in hand. The mouse's and the stick's events are
## consumed meanwhile, but a camera that polls [Input] must ask this to keep still. Works where the
## hand is controlled.
func is_turning() -> bool:
	return _steering.is_turning()


## What [member use_action] can do now: taking the focus if it can be taken, then its options. With
## an item in hand, the options that allow that, or else dropping it. Empty during a hold or a use,
## and where the hand is not controlled. Each is an [constant Entry].
func get_entries() -> Array[Entry]:
	if _carrying_press and _has_local_hand() and _hand.has_requested_grip():
		return [Entry.new(InteractionSystem.ACTION_RELEASE, _hand.get_held_target())]
	return _Selection.list_entries(_hand) if is_instance_valid(_hand) else ([] as Array[Entry])


## Which of [method get_entries] a press would do, or -1 if there are none. It is the first until
## the player chooses another, and again when the focus moves or that option is withdrawn. Works
## where the hand is controlled.
func get_selected_index() -> int:
	return _selection.index_in(get_entries())


## Selects one of [method get_entries]. Works where the hand is controlled.
func select(index: int) -> void:
	var entries := get_entries()
	if index < 0 or index >= entries.size():
		var problem := "InteractionDesktopInput.select(): there is no entry %d among %d."
		push_error(problem % [index, entries.size()])
		return
	_selection.choose(entries[index])


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is InteractorNode else [_WRONG_PARENT]


func _attach() -> void:
	_DEFAULT_ACTIONS.add_to_input_map()
	_hand = get_parent() as InteractorNode
	_selection.follow(_hand)
	_steering.follow(_hand)
	_tool.follow(_hand)
	if not _hand:
		push_error("%s: %s" % [get_path(), _WRONG_PARENT])


func _detach() -> void:
	_tool.follow(null)
	_stop_clicking(false)
	_stop_using()
	_cancel_carrying()
	_presses.clear()
	_selection.follow(null)
	_steering.follow(null)
	_hand = null


# Returns whether the event was a press of one of the held item's buttons.
func _use_item(event: InputEvent) -> bool:
	var options := _tool.find_options(event, use_held_action)
	# A condition that was asked may have removed the player.
	if not _has_local_hand():
		return true
	var is_trigger := _is_press_of(event, use_held_action)
	var has_item := _hand.get_held_target() != null or _hand.get_equipped_slot() >= 0
	if options.is_empty() and not (is_trigger and has_item):
		return false
	var press := _begin_press(event, use_held_action if is_trigger else options[0].holder_action)
	if is_trigger:
		_tool.begin_pull(press, event, use_held_action)
	if options.is_empty():
		_hand.request_interaction_with(_hand.get_requested_target())
	else:
		_stop_using()
		_tool.press(press, options)
	return true


func _act(press: _Press) -> void:
	if _Selection.is_engaged(_hand):
		_hand.request_interaction()
		return
	var entries := get_entries()
	var index := _selection.index_in(entries)
	var action := entries[index].action if index >= 0 else _guess_action()
	if action == InteractionSystem.ACTION_RELEASE:
		_put_down(false)
	elif action == InteractionSystem.ACTION_GRAB:
		_carrying_press = press if hold_to_carry else null
		_hand.request_grab()
	else:
		_tool.suspend()
		_using_press = press
		if index > 0 or _hand.has_requested_grip():
			# By name, or a hand that has just moved off the target would use something else.
			_hand.request_interaction_with(entries[index].target, entries[index].option.id)
		else:
			_hand.request_interaction()


func _is_click(event: InputEvent) -> bool:
	var pointer := InteractionPointer.find_on(_hand)
	if not pointer or not pointer.get_panel():
		return false
	if _is_press_of(event, use_held_action):
		return true
	return _is_press_of(event, use_action) and get_entries().is_empty()


func _click(event: InputEvent) -> void:
	var action := use_held_action if _is_press_of(event, use_held_action) else use_action
	var press := _begin_press(event, action)
	if not _clicking_press:
		_clicking_press = press
		InteractionPointer.find_on(_hand).press()


func _stop_clicking(completes: bool) -> void:
	var pointer := InteractionPointer.find_on(_hand) if _clicking_press else null
	_clicking_press = null
	if pointer and completes:
		pointer.release()
	elif pointer:
		pointer.cancel()


# With nothing on offer, the request whose refusal best says why.
func _guess_action() -> int:
	var target := _hand.get_aimed_target()
	var is_usable := func(child: Node) -> bool: return child is InteractableNode
	if target and target.get_children().any(is_usable) and not _hand.can_grab(target):
		return InteractionSystem.ACTION_INTERACT
	return InteractionSystem.ACTION_GRAB


# Returns whether the event moved the selection, or would have but for the end of the list.
func _choose(event: InputEvent) -> bool:
	var is_next := _is_press_of(event, next_action)
	if not (is_next or _is_press_of(event, previous_action)) or is_turning():
		return false
	var entries := get_entries()
	if entries.size() < 2:
		return false
	var direction := 1 if is_next else -1
	var notches := _Press.count_notches(event)
	if notches > 0.0:
		_selection.scroll(entries, notches * direction)
	else:
		_selection.step(entries, direction)
		# Not marked as acted on: held down, it must not go on to push an item.
		_watch(_Press.new(event, next_action if is_next else previous_action))
	return true


# Returns whether the event was a press of one of the actions that move the held item.
func _steer(event: InputEvent) -> bool:
	for action: StringName in [turn_action, push_action, pull_action]:
		if not _is_press_of(event, action):
			continue
		if _steering.scroll(event, action):
			get_viewport().set_input_as_handled()
		else:
			_begin_press(event, action)
		return true
	return false


func _put_down(must_let_go: bool) -> void:
	_carrying_press = null
	if not _placing.try_place(_hand, must_let_go):
		_release(Vector3.ZERO)


func _release(velocity: Vector3) -> void:
	_carrying_press = null
	if _has_local_hand() and _hand.has_requested_grip():
		_hand.request_release(velocity, Vector3.ZERO)


func _stop_using() -> void:
	if _using_press and _has_local_hand():
		_hand.release_interaction()
	_using_press = null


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
		# In the air, move_and_slide() has added a platform's velocity to the body's own.
		var rides := character.is_on_floor() or character.platform_floor_layers == 0
		var is_aboard := rides and _hand.get_ground() != null
		velocity += character.velocity
		velocity += _hand.get_ground_velocity() if is_aboard else character.get_platform_velocity()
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
	_presses.add(press)
	# The internal callback leaves set_physics_process() to a script that extends this one.
	set_physics_process_internal(true)


func _end_presses(has_ended: Callable) -> void:
	var ended := _presses.remove(has_ended)
	for press in ended:
		_tool.release(press)
	if _using_press in ended:
		_stop_using()
		_tool.resume()
	if _carrying_press in ended:
		_put_down(true)
	set_physics_process_internal(not _presses.is_empty())
	if _clicking_press in ended:
		_stop_clicking(true)


# Whether letting go of the use key would drop the item. Nothing holds the key for an equipped one.
func _drops_on_release() -> bool:
	return hold_to_carry and (_carrying_press != null or _hand.get_equipped_slot() < 0)


# What a prompt's wording depends on. It asks in each frame, and they are quicker to read from here.
func _list_prompt_facts() -> Array:
	return [
		device,
		hold_to_carry,
		use_action,
		throw_action,
		use_held_action,
		push_action,
		pull_action,
		previous_action,
		next_action,
		# get_selected_index() would list the entries, which is a search.
		_selection.target_id,
		_selection.option_id,
	]


func _finite_or(fallback: float, value: float, property: String) -> float:
	if is_finite(value):
		return value
	push_error("InteractionDesktopInput.%s must be finite, but got %s." % [property, value])
	return fallback
