extends RefCounted
# An analogue grip or trigger as a button. Not part of the public API.

enum Change {
	NONE,
	PRESSED,
	RELEASED,
	LAPSED,  # It was let go while it could not be read.
}

# A controller that wakes up may give its pose a few frames before its buttons.
const _RECOVERY_TIME := 0.1

var is_down := false
var time_down := 0.0
# Whether a reading of 0 would change nothing.
var is_at_rest := false

var _was_interrupted := true
var _doubt_left := 0.0


# What it does until the next reading is not the player's word.
func interrupt() -> void:
	is_at_rest = false
	_was_interrupted = true
	_doubt_left = _RECOVERY_TIME


func read(value: float, press_level: float, release_level: float, delta: float) -> Change:
	var level := minf(release_level, press_level)
	var is_squeezed := value > 0.0 and (value >= level if is_down else value >= press_level)
	time_down = time_down + delta if is_down else 0.0
	is_at_rest = not (is_down or is_squeezed or _was_interrupted)
	if _was_interrupted:
		return _recover(is_squeezed, delta)
	if is_squeezed == is_down:
		return Change.NONE
	is_down = is_squeezed
	return Change.PRESSED if is_down else Change.RELEASED


func _recover(is_squeezed: bool, delta: float) -> Change:
	var seems_let_go := is_down and not is_squeezed
	_doubt_left -= delta
	if seems_let_go and _doubt_left > 0.0:
		return Change.NONE
	_was_interrupted = false
	is_down = is_squeezed
	return Change.LAPSED if seems_let_go else Change.NONE
