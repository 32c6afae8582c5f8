@tool
@icon("../icons/interaction_xr_input.svg")
class_name InteractionXRInput
extends Node
## Works an [InteractorNode] with a VR controller or a tracked hand.
##
## Add it as a child of an [InteractorNode] that is under an [XRController3D]. It reads Godot's
## default OpenXR action map, and acts only on the machine that controls that hand.
## [br][br]
## The grip takes the focus and throws it. The trigger presses the panel that an
## [InteractionPointer] beside this node points at, or else uses the focus or the held item. One
## press is one action. How far it is pulled goes to [method InteractorNode.set_use_amount].
## [br][br]
## A held item's options with [member InteractionOption.for_holder] each run on their own button:
## see [member holder_buttons]. Of two such buttons the later wins, and an earlier one that is still
## down goes on repeating afterwards.
## [br][br]
## It tells the hand where a bare hand pinches, and where the fingertip is: the tracked one, or the
## [InteractionPointer]'s origin while the trigger is not pulled and nothing is held.
## [br][br]
## With an [InteractionPlacement] beside it, an item that is let go at under 1 m/s is put at a green
## ghost.
## [br][br]
## While the controller is not tracked, or the headset shows its own menu, the buttons are ignored,
## and after [member InteractorNode.tracking_loss_grace] the item drops. Recentring keeps an item in
## the hand, and lets go of a handle with [constant InteractionSystem.RELEASE_RECENTERED]. None of
## these ever throws or shoots.
## [br][br]
## A script that extends this class may override any callback.

# gdlint: disable=load-constant-name
const _XRActions := preload("internal/xr_actions.gd")
const _XRTips := preload("internal/xr_tips.gd")
const _Button := preload("internal/xr_button.gd")
const _Device := preload("internal/xr_device.gd")
const _FingerPose := preload("internal/xr_finger_pose.gd")
const _Haptics := preload("internal/xr_haptics.gd")
const _Parts := preload("../ui/internal/parts.gd")
const _Placing := preload("internal/placing.gd")
const _Selection := preload("internal/selection.gd")
const _Session := preload("internal/xr_session.gd")
const _Tool := preload("internal/xr_tool.gd")
# gdlint: enable=load-constant-name
const _STRENGTH_SETTING := "interaction_system/accessibility/haptic_strength"
const _WRONG_PARENT := "InteractionXRInput must be a child of an InteractorNode."
const _NO_CONTROLLER := "InteractionXRInput needs its InteractorNode to be under an XRController3D."
const _NO_TRACKER := "Set the XRController3D's tracker to left_hand or right_hand."
const _NO_GAP := "Set release_threshold below press_threshold, or a trembling finger lets go."
# A closing fist brings the thumb to the index finger, which is not meant as a pinch.
const _FIST_CLOSING_TIME := 0.2
# A controller that wakes up may give its pose some frames before its buttons.
const _ACTION_CHECK_FRAMES := 8

## If [code]true[/code], an item is carried while the grip is squeezed. If [code]false[/code], one
## squeeze takes it and the next lets it go.
@export var hold_to_carry := true
## If [code]true[/code], a bare hand's [XRHandTracker] stands in for the controller. A fist is the
## grip. A pinch is the trigger, and takes a focus that has nothing to use. If the runtime gives
## the [XRController3D] no pose meanwhile, this node moves it with the palm.
@export var hand_tracking := true
## If [code]true[/code], a pose that the runtime only estimates counts as tracked. Controllers are
## often out of the headset's sight in an overarm throw or at a bow's full draw.
@export var accept_low_confidence := true
## Scales this hand's vibration, together with the project setting
## [code]interaction_system/accessibility/haptic_strength[/code]. 0 turns it off.
@export_range(0.0, 1.0, 0.01) var haptic_strength := 1.0:
	set(value):
		haptic_strength = _fraction_or(haptic_strength, value, "haptic_strength")

@export_group("Thresholds")
## How far the grip or the trigger must be squeezed to count as pressed.
@export_range(0.0, 1.0, 0.01) var press_threshold := 0.65:
	set(value):
		press_threshold = _fraction_or(press_threshold, value, "press_threshold")
		update_configuration_warnings()
## How far it must come back to count as let go.
@export_range(0.0, 1.0, 0.01) var release_threshold := 0.35:
	set(value):
		release_threshold = _fraction_or(release_threshold, value, "release_threshold")
		update_configuration_warnings()

@export_group("Actions")
## The OpenXR action that takes and lets go: a float or a bool. Empty turns it off. One that the
## action map lacks gets a warning.
@export var grip_action := &"grip":
	set(value):
		grip_action = value
		_frames_to_action_check = _ACTION_CHECK_FRAMES
## The OpenXR action that uses and clicks: a float or a bool. Empty turns it off. One that the
## action map lacks gets a warning.
@export var trigger_action := &"trigger":
	set(value):
		trigger_action = value
		_frames_to_action_check = _ACTION_CHECK_FRAMES
## The OpenXR action that vibrates. Empty turns it off.
@export var haptic_action := &"haptic"
## The OpenXR action, a float or a bool, that stands for each
## [member InteractionOption.holder_action]. So one item names an [InputMap] action, and works on a
## desktop and in VR. A name that is not here is itself taken as an OpenXR action, and an empty
## value turns it off. Read where the hand is controlled.
@export
var holder_buttons: Dictionary[StringName, StringName] = {&"interaction_reload": &"by_button"}

var _hand: InteractorNode
var _pointer: InteractionPointer
var _device := _Device.new()
var _session := _Session.new()
var _haptics := _Haptics.new()
var _finger_pose := _FingerPose.new()
var _placing := _Placing.new()
var _grip := _Button.new()
var _trigger := _Button.new()
var _tool := _Tool.new(self)
var _xr_tips := _XRTips.new()
var _frames_to_action_check := _ACTION_CHECK_FRAMES
var _actions_warned_of: Array[StringName] = []
var _use_amount := 0.0
# The button that keeps an item in the hand, with hold_to_carry.
var _carrier: _Button
var _is_using := false
var _is_clicking := false
var _is_in_control := false
# In control, tracked, and not behind the headset's own menu.
var _is_listening := false
var _are_siblings_new := true
# A client goes on holding its item until the server has answered the release.
var _is_letting_go := false


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_ENTER_TREE:
			update_configuration_warnings()
		return
	match what:
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_follow_device()
		NOTIFICATION_INTERNAL_PROCESS:
			_update(get_process_delta_time())
		NOTIFICATION_ENTER_TREE:
			_attach()
		NOTIFICATION_EXIT_TREE:
			_detach()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_interrupt()


## How far the grip is squeezed or the fist closed, from 0 to 1, for animating fingers. It is 0
## where the hand is not controlled, and while it is not tracked.
func get_grip() -> float:
	return _device.read(grip_action, true) if _is_listening else 0.0


## As [method get_grip], for the trigger or the pinch. It too is 0 where the hand is not controlled.
func get_trigger() -> float:
	return _device.read(trigger_action, false) if _is_listening else 0.0


## Vibrates the controller for [param duration] seconds. [param amplitude], from 0 to 1, is scaled
## by [member haptic_strength] and the project's setting. It does nothing where the hand is not
## controlled, so every peer may call it.
func pulse(amplitude: float, duration: float) -> void:
	if not (is_finite(amplitude + duration) and amplitude >= 0.0 and duration >= 0.0):
		var problem := "InteractionXRInput.pulse() needs finite numbers from 0 up, not %s and %s."
		push_error(problem % [amplitude, duration])
		return
	var setting: float = ProjectSettings.get_setting_with_override(_STRENGTH_SETTING)
	var strength := minf(amplitude, 1.0) * haptic_strength * clampf(setting, 0.0, 1.0)
	if strength > 0.0 and duration > 0.0 and haptic_action and _has_local_hand():
		_device.node.trigger_haptic_pulse(haptic_action, 0.0, strength, duration, 0.0)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	var problem := _find_misplacement()
	if problem:
		warnings.append(problem)
	elif _Device.find_node(self).tracker.is_empty():
		warnings.append(_NO_TRACKER)
	if release_threshold >= press_threshold:
		warnings.append(_NO_GAP)
	return warnings


func _find_misplacement() -> String:
	if get_parent() is not InteractorNode:
		return _WRONG_PARENT
	return "" if _Device.find_node(self) else _NO_CONTROLLER


func _attach() -> void:
	var problem := _find_misplacement()
	# The internal callbacks leave set_process() to a script that extends this one.
	set_process_internal(problem.is_empty())
	set_physics_process_internal(problem.is_empty())
	if problem:
		push_error("%s: %s" % [get_path(), problem])
		return
	_hand = get_parent() as InteractorNode
	_hand.action_completed.connect(_on_action_completed)
	_hand.child_order_changed.connect(_on_siblings_changed)
	_are_siblings_new = true
	_device.follow(_Device.find_node(self))
	_session.recentered.connect(_on_recentered)
	_session.focus_changed.connect(_on_session_focus_changed)
	_session.listen(true)
	_haptics.felt.connect(pulse)
	_haptics.follow(_hand)
	_finger_pose.follow(_hand, _device)
	_tool.listen(_hand, _device.node as XRController3D)


func _detach() -> void:
	if not _hand:
		return
	var hand := _hand
	_hand = null
	hand.action_completed.disconnect(_on_action_completed)
	hand.child_order_changed.disconnect(_on_siblings_changed)
	_session.recentered.disconnect(_on_recentered)
	_session.focus_changed.disconnect(_on_session_focus_changed)
	_session.listen(false)
	_haptics.felt.disconnect(pulse)
	_haptics.follow(null)
	_finger_pose.follow(null, null)
	_device.follow(null)
	_tool.listen(null, null)
	_give_up_control(hand)


func _give_up_control(hand: InteractorNode) -> void:
	if not _is_in_control:
		return
	var was_carrying := _carrier != null
	var was_using := _is_using
	_is_in_control = false
	_is_listening = false
	_is_letting_go = false
	_is_using = false
	_carrier = null
	_grip = _Button.new()
	_trigger = _Button.new()
	_interrupt()
	_follow_pointer(null)
	_are_siblings_new = true
	hand.set_tracking_valid(true)
	hand.set_use_amount(0.0)
	_finger_pose.forget(hand)
	_xr_tips.tell(hand, null, null)
	if was_using and hand.is_locally_controlled():
		hand.release_interaction()
	if was_carrying and is_instance_valid(hand) and hand.is_locally_controlled():
		hand.cancel_grip(InteractionSystem.RELEASE_CANCELLED)


# Also before each physics tick, which may see a new pose before the frame does.
func _follow_device() -> void:
	if not _hand or not _hand.is_locally_controlled():
		_give_up_control(_hand)
		return
	_is_in_control = true
	var switched := _device.update(_hand, hand_tracking, accept_low_confidence)
	_is_listening = _device.is_tracked and _session.has_focus
	if switched or (_session.is_recentering and _session.has_jumped(_device.node.transform)):
		_hand.notify_teleported()
	_hand.set_tracking_valid(_is_listening)
	if switched or not _is_listening:
		_xr_tips.tell(_hand, null, null)
		_interrupt()


func _update(delta: float) -> void:
	if _session.is_recentering:
		_session.advance(delta)
	_follow_device()
	if not _is_listening:
		return
	if _are_siblings_new:
		_are_siblings_new = false
		_follow_pointer(InteractionPointer.find_on(_hand))
	if _pointer and (_device.is_bare or _pointer.tracked_fingertip != null):
		_pointer.tracked_fingertip = _device.find_fingertip(_pointer)
	if _haptics.is_busy:
		_haptics.update()
	if _device.is_bare:
		_xr_tips.tell(_hand, _device.find_fingertip(_hand), _device.find_pinch(_hand))
	elif _frames_to_action_check > 0:
		_check_action_names()
	var grip := get_grip()
	if not _hand.can_process():
		# This node runs on in a pause, to work a menu.
		_grip.interrupt()
		_tool.interrupt()
	elif grip > 0.0 or not _grip.is_at_rest:
		_on_grip(_grip.read(grip, press_threshold, release_threshold, delta))
	var trigger := get_trigger()
	_finger_pose.update(grip, trigger)
	# A handler of the grip's request may have removed the player.
	if (trigger > 0.0 or not _trigger.is_at_rest) and _is_listening:
		_set_use_amount(trigger if _hand.can_process() else 0.0)
		_on_trigger(_trigger.read(trigger, press_threshold, release_threshold, delta))
	elif _use_amount > 0.0:
		_set_use_amount(0.0)
	if _tool.is_busy and _is_listening:
		_tool.update(delta)
	if _is_listening and not _device.is_bare:
		var points := trigger < release_threshold and _pointer and not _hand.has_requested_grip()
		var tip: Variant = _pointer.get_position() as Variant if points else null
		if tip != _xr_tips.fingertip:
			_xr_tips.tell(_hand, tip, null)


func _check_action_names() -> void:
	_frames_to_action_check -= 1
	var controller := _device.node as XRController3D
	if _frames_to_action_check > 0 or not controller:
		return
	for property: String in ["grip_action", "trigger_action"]:
		if get(property) not in _actions_warned_of:
			if _XRActions.warn_if_missing(self, property, controller):
				_actions_warned_of.append(get(property))


func _set_use_amount(amount: float) -> void:
	if amount != _use_amount and _hand:
		_hand.set_use_amount(amount)
	_use_amount = amount


func _can_press() -> bool:
	return _is_listening and not _device.is_bare and can_process() and _hand.can_process()


func _on_grip(change: _Button.Change) -> void:
	if change == _Button.Change.PRESSED:
		if not _is_holding():
			_take(_grip)
		elif hold_to_carry:
			_carrier = _grip
		else:
			_let_go(_Button.Change.RELEASED)
	elif change != _Button.Change.NONE and _carrier == _grip:
		_let_go(change)


func _on_trigger(change: _Button.Change) -> void:
	if change == _Button.Change.PRESSED:
		_press_trigger()
	elif change == _Button.Change.NONE:
		return
	elif _carrier == _trigger:
		_let_go(change)
	elif _is_using:
		_is_using = false
		_hand.release_interaction()
		_tool.resume()
	elif _is_clicking:
		_is_clicking = false
		if is_instance_valid(_pointer):
			_pointer.release()
	else:
		_tool.release(trigger_action)


func _press_trigger() -> void:
	if _device.is_bare and _grip.is_down and _grip.time_down < _FIST_CLOSING_TIME:
		return
	_is_clicking = true
	if is_instance_valid(_pointer) and _pointer.press():
		return
	_is_clicking = false
	if not _hand.can_process():
		return
	if _device.is_bare and not _is_holding() and _has_focus_only_to_take():
		_take(_trigger)
	elif not _press_for_item() and _hand:
		_tool.suspend()
		_is_using = true
		_hand.request_interaction()


# What the focus offers to a full hand comes before the item's own options.
func _press_for_item() -> bool:
	if not _is_holding() or _Selection.is_engaged(_hand):
		return false
	var entries := _Selection.list_entries(_hand)
	return (entries.is_empty() or not entries[0].option) and _tool.try_press(trigger_action)


func _has_focus_only_to_take() -> bool:
	return _hand.get_focused_target() != null and _hand.get_options().is_empty()


func _take(button: _Button) -> void:
	_carrier = button if hold_to_carry else null
	_is_letting_go = false
	_hand.request_grab()


func _let_go(change: _Button.Change) -> void:
	_carrier = null
	if not _is_holding():
		return
	if _session.is_recentering:
		_hand.cancel_grip(InteractionSystem.RELEASE_RECENTERED)
	elif change == _Button.Change.LAPSED:
		_hand.cancel_grip(InteractionSystem.RELEASE_TRACKING_LOST)
	else:
		_is_letting_go = true
		if _Placing.is_thrown(_hand) or not _placing.try_place(_hand, hold_to_carry):
			_hand.request_throw()


func _interrupt() -> void:
	_grip.interrupt()
	_trigger.interrupt()
	_tool.interrupt()
	_set_use_amount(0.0)
	if _is_clicking:
		_is_clicking = false
		if is_instance_valid(_pointer):
			_pointer.cancel()


func _follow_pointer(pointer: InteractionPointer) -> void:
	if is_instance_valid(_pointer) and _pointer != pointer:
		_pointer.panel_pressed.disconnect(_haptics.feel_press)
		_pointer.tracked_fingertip = null
	if pointer and not pointer.panel_pressed.is_connected(_haptics.feel_press):
		pointer.panel_pressed.connect(_haptics.feel_press)
	_pointer = pointer


func _on_siblings_changed() -> void:
	_are_siblings_new = true


func _on_action_completed(_target: Node3D, action: int, _accepted: bool, _reason: int) -> void:
	if action == InteractionSystem.ACTION_RELEASE or action == InteractionSystem.ACTION_PLACE:
		_is_letting_go = false


# An item comes along and a climber hangs on, but a handle would be wrenched.
func _on_recentered() -> void:
	if not _has_local_hand():
		return
	_session.last_pose = _device.node.transform
	_hand.notify_teleported()
	var held := _hand.get_held_target()
	if held and not _is_carried(held) and not _Parts.is_climbable(held):
		_hand.cancel_grip(InteractionSystem.RELEASE_RECENTERED)


func _is_carried(target: Node3D) -> bool:
	var item := _Parts.find_manipulation(target)
	if not item:
		return false
	return not item.profile or item.profile.constraint == ManipulationProfile.CONSTRAINT_NONE


func _is_holding() -> bool:
	return _hand.has_requested_grip() and not _is_letting_go


func _on_session_focus_changed() -> void:
	_is_listening = _is_in_control and _device.is_tracked and _session.has_focus


func _has_local_hand() -> bool:
	return is_instance_valid(_hand) and _hand.is_locally_controlled()


func _fraction_or(fallback: float, value: float, property: String) -> float:
	if value >= 0.0 and value <= 1.0:
		return value
	push_error("InteractionXRInput.%s must be from 0 to 1, but got %s." % [property, value])
	return fallback
