extends RefCounted
# Reads a thumbstick as teleports and snap turns, or as walking and turning.
# Not part of the public API.

enum Gesture { NONE, AIM, GO, LEFT, RIGHT }

const _ACTION := &"primary"
const _PUSHED := 0.7
const _CENTRED := 0.3
const _DEAD_ZONE := 0.2

var is_aiming := false

# A push counts once, and the stick must come back to the middle before the next.
var _is_spent := true


func read(controller: XRController3D) -> Gesture:
	if not controller.get_has_tracking_data():
		is_aiming = false
		_is_spent = true
		return Gesture.NONE
	var tilt := controller.get_vector2(_ACTION)
	if tilt.length() < _CENTRED:
		var was_aiming := is_aiming
		is_aiming = false
		_is_spent = false
		return Gesture.GO if was_aiming else Gesture.NONE
	if not _is_spent and tilt.length() > _PUSHED:
		_is_spent = true
		if absf(tilt.x) > absf(tilt.y):
			return Gesture.RIGHT if tilt.x > 0.0 else Gesture.LEFT
		is_aiming = tilt.y > 0.0
	return Gesture.AIM if is_aiming else Gesture.NONE


# With a length of up to 1, and +Y away from the player.
static func read_tilt(controller: XRController3D) -> Vector2:
	var tilt := controller.get_vector2(_ACTION)
	if (
		tilt.length() <= _DEAD_ZONE
		or not tilt.is_finite()
		or not controller.get_has_tracking_data()
	):
		return Vector2.ZERO
	return tilt.normalized() * minf(inverse_lerp(_DEAD_ZONE, 1.0, tilt.length()), 1.0)


# From -1 for the left to 1. A push that aims a teleport does not turn.
func read_turn(controller: XRController3D) -> float:
	var tilt := read_tilt(controller)
	return tilt.x if absf(tilt.x) > absf(tilt.y) and not is_aiming else 0.0


func cancel_aim() -> void:
	is_aiming = false
