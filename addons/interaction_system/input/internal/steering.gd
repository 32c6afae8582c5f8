extends RefCounted
# Pushes, turns and scales what a desktop hand holds, or turns its ghost.
# Not part of the public API.

const HeldHandle := preload("held_handle.gd")
const Parts := preload("../../ui/internal/parts.gd")
const Press := preload("press.gd")
const Presses := preload("presses.gd")

# How far a carrier's end of a shared item moves, in metres for each radian of drag.
const _SWING_RADIUS := 0.5
const _STICK_DEADZONE := 0.2
const _STICK_AXES: Array[JoyAxis] = [JOY_AXIS_RIGHT_X, JOY_AXIS_RIGHT_Y]

var _settings: InteractionDesktopInput
var _presses: Presses
var _hand: InteractorNode
# Kept from its first use until the grip ends.
var _handle: HeldHandle


func _init(settings: InteractionDesktopInput, presses: Presses) -> void:
	_settings = settings
	_presses = presses


func follow(hand: InteractorNode) -> void:
	if is_instance_valid(_hand):
		_hand.held_target_changed.disconnect(_on_held_target_changed)
	_hand = hand
	_handle = null
	if _hand:
		_hand.held_target_changed.connect(_on_held_target_changed)


func has_item() -> bool:
	return _find_item() != null


func is_turning() -> bool:
	return _presses.find(_settings.turn_action) != null and has_item()


# Whether it needs advance() in the next frame.
func is_busy() -> bool:
	return not _presses.is_empty() or (_handle != null and _handle.is_moving())


# Takes a press of the action if it is a notch of the mouse wheel, which cannot be held down.
func scroll(event: InputEvent, action: StringName) -> bool:
	var notches := Press.count_notches(event)
	if notches == 0.0 or action == _settings.turn_action:
		return false
	_step(notches if action == _settings.push_action else -notches)
	return true


# Returns whether the event belongs to a turn, and so must not reach the camera.
func drag(event: InputEvent) -> bool:
	if not is_turning():
		return false
	var mouse := event as InputEventMouseMotion
	if mouse and _settings.device < 0:
		_turn(mouse.screen_relative * _settings.mouse_sensitivity)
		return true
	# The stick's return to rest passes, or a camera that was already turning would never stop.
	var stick := event as InputEventJoypadMotion
	return (
		stick != null
		and stick.device == _presses.find(_settings.turn_action).get_gamepad()
		and stick.axis in _STICK_AXES
		and absf(stick.axis_value) > _STICK_DEADZONE
	)


func advance(delta: float) -> void:
	if not has_item():
		_handle = null
		return
	var direction := _strength_of(_settings.push_action) - _strength_of(_settings.pull_action)
	if direction != 0.0:
		_step(direction * _settings.step_rate * delta)
	var turn := _presses.find(_settings.turn_action)
	if turn and turn.get_gamepad() != Press.NO_GAMEPAD:
		_turn(_read_stick(turn.get_gamepad()) * _settings.stick_sensitivity * delta)
	if _handle:
		_handle.advance(delta)


func _step(steps: float) -> void:
	var profile := _find_item().profile
	var placement := _find_placement()
	if _find_handle():
		_handle.push(steps * (_settings.turn_step if _handle.is_rotary else _settings.push_step))
	elif profile and profile.allow_scaling and is_turning():
		_hand.scale_held(pow(1.0 + _settings.scale_step, steps))
	elif placement:
		placement.turn_ghost(steps * _step_of(placement))
	else:
		_hand.push_held(steps * _settings.push_step)


# The angles are rightward and downward on the screen. An item's near side follows them.
func _turn(angles: Vector2) -> void:
	if angles.is_zero_approx():
		return
	var placement := _find_placement()
	if _find_handle():
		_handle.drag(angles)
	elif placement:
		placement.turn_ghost(angles.x)
	elif _is_joystick() or Parts.is_held_by_others(_find_item(), _hand):
		# The points that hands hold decide how it is turned, so this one's point is moved.
		var across := _hand.get_grip_transform().basis * Vector3(angles.x, -angles.y, 0.0)
		_hand.move_held(across * _SWING_RADIUS)
	else:
		var axis := _hand.get_grip_transform().basis * Vector3(angles.y, angles.x, 0.0)
		_hand.turn_held(axis.normalized(), angles.length())


func _step_of(placement: InteractionPlacement) -> float:
	return placement.angle_step if placement.angle_step > 0.0 else _settings.turn_step


# Null unless it shows a ghost.
func _find_placement() -> InteractionPlacement:
	var placement := InteractionPlacement.find_on(_hand)
	return placement if placement and placement.has_ghost() else null


func _strength_of(action: StringName) -> float:
	return 1.0 if _presses.find(action) else 0.0


# Null also for a GrabTargetNode, which its own script moves.
func _find_item() -> ManipulationNode:
	if not is_instance_valid(_hand) or not _hand.is_locally_controlled():
		return null
	var target := _hand.get_held_target()
	if target and _hand.has_requested_grip():
		for child in target.get_children():
			if child is ManipulationNode:
				return child
	return null


func _find_handle() -> HeldHandle:
	var item := _find_item()
	if (
		not item.profile
		or item.profile.constraint == ManipulationProfile.CONSTRAINT_NONE
		or _is_joystick()
	):
		_handle = null
	elif not _handle:
		_handle = HeldHandle.new(_hand, item)
	return _handle


func _is_joystick() -> bool:
	var profile := _find_item().profile
	return profile != null and profile.constraint == ManipulationProfile.CONSTRAINT_JOYSTICK


func _read_stick(gamepad: int) -> Vector2:
	var stick := Vector2(
		Input.get_joy_axis(gamepad, JOY_AXIS_RIGHT_X), Input.get_joy_axis(gamepad, JOY_AXIS_RIGHT_Y)
	)
	var strength := inverse_lerp(_STICK_DEADZONE, 1.0, stick.length())
	return stick.normalized() * clampf(strength, 0.0, 1.0)


func _on_held_target_changed(_target: Node3D) -> void:
	_handle = null
