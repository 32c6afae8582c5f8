extends RefCounted
# Turns keys and the mouse into a head and two controllers. Not part of the public API.

const Trackers := preload("emulator_trackers.gd")

const _LEFT := 0
const _RIGHT := 1
const _EYE_HEIGHT := 1.6
const _MAX_PITCH := deg_to_rad(85.0)
# Hands are placed relative to the head. At rest they point at what it looks at, this far away.
const _RESTS: Array[Vector3] = [Vector3(-0.17, -0.2, -0.5), Vector3(0.17, -0.2, -0.5)]
const _AIMED_AT := Vector3(0.0, 0.0, -1.5)
const _REACH := 1.1
const _METRES_PER_PIXEL := 0.001
const _METRES_PER_NOTCH := 0.04
const _TURN_SPEED := PI / 2.0
# How quickly a hand gets to where it is sent, in 1/s. A notch of the wheel must not be a jump.
const _EASE := 30.0
# The keys that do something for as long as they are down. No mouse button has a key's number.
const _HELD: Array[int] = [
	MOUSE_BUTTON_LEFT,
	MOUSE_BUTTON_RIGHT,
	KEY_W,
	KEY_A,
	KEY_S,
	KEY_D,
	KEY_Q,
	KEY_E,
	KEY_Z,
	KEY_C,
	KEY_R,
	KEY_F,
	KEY_SHIFT,
	KEY_SPACE,
	KEY_LEFT,
	KEY_RIGHT,
	KEY_TAB,
	KEY_BACKSPACE,
	KEY_HOME,
]

# The hand that is moved and turned: 0 is the left.
var selected := _RIGHT

var _position := Vector3(0.0, _EYE_HEIGHT, 0.0)
var _look := Vector3.ZERO
var _goals: Array[Transform3D] = [_rest(_LEFT), _rest(_RIGHT)]
var _hands: Array[Transform3D] = _goals.duplicate()
var _down: Array[int] = []
# A press counts as down until a physics tick has seen it, however short it was. For each, the tick
# after which it was first reported, or -1.
var _fresh: Dictionary[int, int] = {}
var _has_lost_hands := false


# Returns whether the event meant anything.
func take(event: InputEvent, sensitivity: float) -> bool:
	var motion := event as InputEventMouseMotion
	if motion:
		_move_mouse(motion.screen_relative, motion.alt_pressed, sensitivity)
		return true
	var code := _code_of(event)
	var is_shortcut := event is InputEventKey and _is_shortcut(event as InputEventKey)
	if not event.is_pressed() or event.is_echo() or is_shortcut:
		return false
	match code:
		KEY_1, KEY_2:
			selected = _LEFT if code == KEY_1 else _RIGHT
		KEY_X:
			_goals[selected] = _rest(selected)
		MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN:
			var factor := (event as InputEventMouseButton).factor
			var way := Vector3.FORWARD if code == MOUSE_BUTTON_WHEEL_UP else Vector3.BACK
			_move_hand(way * _METRES_PER_NOTCH * (factor if factor > 0.0 else 1.0))
		_:
			if code not in _HELD:
				return false
			if code not in _down:
				_down.append(code)
				_fresh[code] = -1
			_has_lost_hands = false
	return true


func release(event: InputEvent) -> void:
	_down.erase(_code_of(event))


# For when the releases cannot have been heard.
func forget_released() -> void:
	_down = _down.filter(
		func(code: int) -> bool:
			if code <= MOUSE_BUTTON_RIGHT:
				return Input.is_mouse_button_pressed(code as MouseButton)
			return Input.is_physical_key_pressed(code as Key)
	)


# The window has lost the buttons. Loss of tracking drops what is held, where letting go of the grip
# would throw it, shoot a drawn bow or make a teleport.
func let_go() -> void:
	_has_lost_hands = _has_lost_hands or not _down.is_empty()
	_down.clear()
	_fresh.clear()


func advance(delta: float, walk_speed: float) -> void:
	var walk := Vector3(_axis(KEY_A, KEY_D), 0.0, _axis(KEY_W, KEY_S)).limit_length()
	_position += walk.rotated(Vector3.UP, _look.y) * walk_speed * delta
	var swing := _axis(KEY_C, KEY_Z)
	var turn := Vector3(_axis(KEY_F, KEY_R), 0.0, 0.0)
	turn += (Vector3.BACK if KEY_SHIFT in _down else Vector3.UP) * swing
	var goal := _goals[selected]
	var turned := Basis.from_euler(turn * _TURN_SPEED * delta) * goal.basis
	_goals[selected] = Transform3D(turned.orthonormalized(), goal.origin)
	for side in _hands.size():
		_hands[side] = _hands[side].interpolate_with(_goals[side], 1.0 - exp(-_EASE * delta))


func drive(trackers: Trackers) -> void:
	var tick := Engine.get_physics_frames()
	for code: int in _fresh.keys():
		if _fresh[code] < 0:
			_fresh[code] = tick
		elif _fresh[code] < tick:
			_fresh.erase(code)
	var head := Transform3D(Basis.from_euler(_look), _position)
	trackers.set_head(head)
	for side in _hands.size():
		if _has_lost_hands:
			trackers.lose_hand(side)
		else:
			trackers.set_hand(side, head * _hands[side], _read_inputs(side))


func _read_inputs(side: int) -> Dictionary[StringName, Variant]:
	var is_right := side == _RIGHT
	var grips := _is_down(MOUSE_BUTTON_RIGHT if is_right else MOUSE_BUTTON_LEFT)
	var uses := _is_down(KEY_E if is_right else KEY_Q)
	var stick := Vector2(_axis(KEY_LEFT, KEY_RIGHT), float(_is_down(KEY_SPACE))).limit_length()
	return {
		&"grip": float(grips),
		&"grip_click": grips,
		&"trigger": float(uses),
		&"trigger_click": uses,
		&"primary": stick if is_right else Vector2.ZERO,
		&"ax_button": _is_down(KEY_TAB if is_right else KEY_BACKSPACE),
		&"by_button": is_right and _is_down(KEY_HOME),
	}


func _move_mouse(pixels: Vector2, moves_hand: bool, sensitivity: float) -> void:
	_has_lost_hands = false
	if moves_hand:
		_move_hand(Vector3(pixels.x, -pixels.y, 0.0) * _METRES_PER_PIXEL)
	else:
		_look.y = wrapf(_look.y - pixels.x * sensitivity, -PI, PI)
		_look.x = clampf(_look.x - pixels.y * sensitivity, -_MAX_PITCH, _MAX_PITCH)


func _move_hand(shift: Vector3) -> void:
	_goals[selected].origin = (_goals[selected].origin + shift).limit_length(_REACH)


func _is_down(code: int) -> bool:
	return code in _down or code in _fresh


func _axis(negative: int, positive: int) -> float:
	return float(_is_down(positive)) - float(_is_down(negative))


static func _rest(side: int) -> Transform3D:
	return Transform3D(Basis.IDENTITY, _RESTS[side]).looking_at(_AIMED_AT)


static func _code_of(event: InputEvent) -> int:
	if event is InputEventKey:
		return (event as InputEventKey).physical_keycode
	return (event as InputEventMouseButton).button_index if event is InputEventMouseButton else 0


static func _is_shortcut(key: InputEventKey) -> bool:
	var switches_window := key.alt_pressed and key.physical_keycode == KEY_TAB
	return switches_window or key.ctrl_pressed or key.meta_pressed
