extends RefCounted
# The presses that have not come up yet. Not part of the public API.

const Press := preload("press.gd")

var _down: Array[Press] = []


func is_empty() -> bool:
	return _down.is_empty()


func add(press: Press) -> void:
	_down.append(press)


func clear() -> void:
	_down.clear()


# Returns the presses that it removed.
func remove(has_ended: Callable) -> Array[Press]:
	var ended: Array[Press] = _down.filter(has_ended)
	for press in ended:
		_down.erase(press)
	return ended


func find(action: StringName) -> Press:
	for press in _down:
		if press.acted_on and press.is_of(action):
			return press
	return null


# An axis reports "pressed" again at every step of its travel. This finds the press it continues.
func find_pull(event: InputEvent) -> Press:
	if event is InputEventJoypadMotion:
		for press in _down:
			if press.is_same_control(event):
				return press
	return null
