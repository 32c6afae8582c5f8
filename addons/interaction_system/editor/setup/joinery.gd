@tool
extends RefCounted
# Guesses from its size how a door swings and a drawer slides. All is in the item's own axes.

# An origin within this share of the width from an edge was put there as the hinge.
const _HINGE_MARGIN := 0.1
# A drawer stays in its cabinet by the rest.
const _TRAVEL_SHARE := 0.8

var up: Vector3
# Along the longer level side.
var lengthwise: Vector3

var _bounds: AABB


func _init(bounds: AABB, frame: Basis) -> void:
	_bounds = bounds
	var vertical := Vector3.UP * frame.orthonormalized()
	var axis := vertical.abs().max_axis_index()
	up[axis] = signf(vertical[axis])
	var level := bounds.size
	level[axis] = -1.0
	# A model's front is +Z, so that wins a tie.
	level.z += 0.001
	lengthwise[level.max_axis_index()] = 1.0


# On the face that it opens toward, or its back corner would swing into the frame.
func find_hinge() -> Vector3:
	var width := _bounds.size.dot(lengthwise)
	var middle := _bounds.get_center()
	if absf(absf(middle.dot(lengthwise)) - width / 2.0) <= width * _HINGE_MARGIN:
		return Vector3.ZERO
	return middle + (up.cross(lengthwise) - lengthwise) * _bounds.size / 2.0


func find_travel() -> float:
	return maxf(snappedf(_bounds.size.dot(lengthwise) * _TRAVEL_SHARE, 0.001), 0.001)
