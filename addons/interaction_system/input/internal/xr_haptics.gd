extends RefCounted
# Decides what a hand feels. Not part of the public API.

signal felt(amplitude: float, duration: float)

const Parts := preload("../../ui/internal/parts.gd")

# An amplitude, and a duration in seconds.
const _FOCUS := Vector2(0.15, 0.02)
const _GRAB := Vector2(0.5, 0.05)
const _PRESS := Vector2(0.3, 0.02)
const _DETENT := Vector2(0.4, 0.02)
const _FULL_DRAW := Vector2(0.7, 0.02)
const _HARD_STRIKE := Vector2(1.0, 0.1)
const _HARD_STRIKE_SPEED := 6.0
const _FAINTEST_SHARE := 0.2
# The string creaks once in this much of the draw.
const _DRAW_STEP := 0.05
# In spaces between stops: how near counts as on one, and how far a handle must go to leave it.
const _ON_STOP := 0.002
const _OFF_STOP := 0.05

# Whether there is a handle or a bow for update() to feel.
var is_busy := false

var _hand: InteractorNode
var _handle: ManipulationNode
var _pawn_hands: Array[Node] = []
# Those that the pawn holds. They may have been freed since.
var _bows: Array[Node] = []
var _travel := 0.0
# The stop that was felt last, until the handle has left it.
var _stop := NAN
var _draw := 0.0


func follow(hand: InteractorNode) -> void:
	if is_instance_valid(_hand):
		_hand.focus_changed.disconnect(_on_focus_changed)
		_hand.held_target_changed.disconnect(_on_held_target_changed)
		_hand.strike_felt.disconnect(_on_strike_felt)
		_hand.press_felt.disconnect(feel_press)
	_hand = hand
	_watch(null)
	if _hand:
		_hand.focus_changed.connect(_on_focus_changed)
		_hand.held_target_changed.connect(_on_held_target_changed)
		_hand.strike_felt.connect(_on_strike_felt)
		_hand.press_felt.connect(feel_press)


func update() -> void:
	if is_instance_valid(_handle) and _handle.profile:
		_feel_stops()
	if not _bows.is_empty():
		_feel_draw()


func feel_press(_panel_or_button: Node3D) -> void:
	_feel(_PRESS)


func _feel(pulse: Vector2, share := 1.0) -> void:
	felt.emit(pulse.x * clampf(share, _FAINTEST_SHARE, 1.0), pulse.y)


func _watch(target: Node3D) -> void:
	for index in _pawn_hands.size():
		if is_instance_valid(_pawn_hands[index]):
			(_pawn_hands[index] as InteractorNode).held_target_changed.disconnect(_find_bows)
	is_busy = false
	_handle = null
	_pawn_hands = []
	_bows = []
	_draw = 0.0
	if not target:
		return
	var item := Parts.find_manipulation(target)
	if item and item.profile and item.profile.constraint != ManipulationProfile.CONSTRAINT_NONE:
		is_busy = true
		_handle = item
		_travel = _measure_travel()
		_stop = roundf(_travel) if absf(_travel - roundf(_travel)) < _OFF_STOP else NAN
	elif _hand.find_pawn():
		_pawn_hands = _hand.find_pawn().find_children("*", "InteractorNode", true, false)
		for hand: InteractorNode in _pawn_hands:
			hand.held_target_changed.connect(_find_bows)
		_find_bows(target)


func _find_bows(_newly_held: Node3D) -> void:
	_bows = []
	for index in _pawn_hands.size():
		if not is_instance_valid(_pawn_hands[index]):
			continue
		var held := (_pawn_hands[index] as InteractorNode).get_held_target()
		if held:
			_bows.append_array(held.find_children("*", "Bow", false, false))
	is_busy = not _bows.is_empty()
	if not is_busy:
		_draw = 0.0


func _feel_stops() -> void:
	var before := _travel
	_travel = _measure_travel()
	var first := ceilf(minf(before, _travel) - _ON_STOP)
	var last := floorf(maxf(before, _travel) + _ON_STOP)
	if first < last or (first == last and first != _stop):
		_stop = last if _travel > before else first
		_feel(_DETENT)
	if absf(_travel - _stop) > _OFF_STOP:
		_stop = NAN


# The travel on a scale where the stops are whole numbers. With no detents they are the two ends.
func _measure_travel() -> float:
	var profile := _handle.profile
	if profile.constraint == ManipulationProfile.CONSTRAINT_JOYSTICK:
		return _handle.get_stick_value().length()
	var turns := profile.constraint == ManipulationProfile.CONSTRAINT_ROTARY
	var low := profile.minimum_angle if turns else profile.minimum_distance
	var high := profile.maximum_angle if turns else profile.maximum_distance
	if high <= low:
		return 0.0
	var first := clampf(0.0, low, high) if profile.detents == 1 else low
	return (_handle.get_handle_value() - first) / (high - low) * maxi(profile.detents - 1, 1)


func _feel_draw() -> void:
	var bow := _find_drawn_bow()
	var draw := bow.get_draw_fraction() if bow else 0.0
	if draw == 0.0:
		_draw = 0.0
	elif absf(draw - _draw) >= _DRAW_STEP:
		_draw = draw
		_feel(_FULL_DRAW, draw)


# The bow in this hand, or the one whose arrow is.
func _find_drawn_bow() -> Bow:
	var held := _hand.get_held_target()
	for index in _bows.size():
		if is_instance_valid(_bows[index]):
			var bow := _bows[index] as Bow
			if held == bow.get_parent() or held == bow.get_nocked_arrow():
				return bow
	return null


func _on_focus_changed(_previous: Node3D, current: Node3D) -> void:
	if current and not _hand.has_requested_grip():
		_feel(_FOCUS)


func _on_held_target_changed(target: Node3D) -> void:
	_watch(target if _hand.is_locally_controlled() else null)
	if target:
		_feel(_GRAB)


func _on_strike_felt(speed: float) -> void:
	_feel(_HARD_STRIKE, speed / _HARD_STRIKE_SPEED / XRServer.world_scale)
