extends RefCounted
# Tells a hand where its fingertip and its pinch are, when those change. Not part of the public API.

var fingertip: Variant

var _pinch: Variant


# Each is a point in the hand's frame, or null.
func tell(hand: InteractorNode, tip: Variant, pinch: Variant) -> void:
	if tip != fingertip and _is_sound(tip):
		fingertip = tip
		hand.set_fingertip(tip)
	if pinch != _pinch and _is_sound(pinch):
		_pinch = pinch
		hand.set_pinch_point(pinch)


func _is_sound(point: Variant) -> bool:
	return point == null or (point as Vector3).is_finite()
