extends RefCounted
# Works a held drawer, lever or wheel the way that it looks from where the player stands.
# Not part of the public API.

# The fastest travel, in metres or radians a second. Faster could pass for a tracking jump.
const _LINEAR_SPEED := 2.0
const _ROTARY_SPEED := 2.0 * TAU
# How many seconds of travel may wait, so that the handle stops soon after the player does.
const _BACKLOG_TIME := 0.25
# After this many seconds with no input, even a client's copy shows the handle's true travel.
const _CATCH_UP_TIME := 0.5
# A linear handle's metres for each radian of drag.
const _DRAG_RADIUS := 0.3
# Motion whose cosine with the view is below this reads as sideways, not as nearer or farther.
const _SIDE_ON := 0.35
# In the view's frame. It makes aiming at a wheel's hub count as holding its top or near side.
const _HUB_BIAS := Vector3(0.0, 0.02, 0.02)

var is_rotary: bool

var _hand: InteractorNode
var _item: ManipulationNode
var _profile: ManipulationProfile
# Travel that was asked for and has not been made yet.
var _backlog := 0.0
# Where a linear handle is heading, for as long as _catching_up is above 0.
var _goal := 0.0
var _catching_up := 0.0


func _init(hand: InteractorNode, item: ManipulationNode) -> void:
	_hand = hand
	_item = item
	_profile = item.profile
	is_rotary = _profile.constraint == ManipulationProfile.CONSTRAINT_ROTARY


func is_moving() -> bool:
	return _catching_up > 0.0


# Moves it away. Where "away" means nothing, a rotary handle goes clockwise and a drawer shuts.
func push(amount: float) -> void:
	var away := -_heading().z
	var is_wheel := is_rotary and _profile.maximum_angle - _profile.minimum_angle > PI + 0.001
	if absf(away) > _SIDE_ON and not is_wheel:
		_add(amount * signf(away))
	elif is_rotary:
		var faces_player := _axis().dot(_view().basis.z) > 0.001
		_add(-amount if faces_player else amount)
	else:
		_add(-amount)


# The part under the crosshair follows the drag. Dragging up also stands for pushing away.
func drag(angles: Vector2) -> void:
	var heading := _heading()
	var down := -heading.y if absf(heading.y) > absf(heading.z) else heading.z
	var along := angles.dot(Vector2(heading.x, down).normalized())
	_add(along if is_rotary else along * _DRAG_RADIUS)


func advance(delta: float) -> void:
	_catching_up -= delta
	var travel := clampf(_backlog, -_speed() * delta, _speed() * delta)
	if travel == 0.0:
		return
	_backlog -= travel
	if is_rotary:
		_hand.turn_held(_axis(), travel)
	else:
		_hand.move_held(_axis() * travel)


func _add(travel: float) -> void:
	var limit := _speed() * _BACKLOG_TIME
	travel = clampf(_backlog + travel, -limit, limit) - _backlog
	if not is_rotary:
		# A linear handle does not slip, so travel past its end would have to be wound back.
		var from := _goal if is_moving() else _item.get_handle_value()
		_goal = clampf(from + travel, _profile.minimum_distance, _profile.maximum_distance)
		travel = _goal - from
	_backlog += travel
	_catching_up = _CATCH_UP_TIME


# Which way the part under the crosshair goes as the travel grows, in the view's frame.
func _heading() -> Vector3:
	var view := _view()
	var axis := _axis() * view.basis
	if not is_rotary:
		return axis
	var hub := _item.get_manipulated_node().global_position * view
	return axis.cross(Vector3(-hub.x, -hub.y, 0.0) + _HUB_BIAS).normalized()


func _axis() -> Vector3:
	return (_item.get_manipulated_node().global_basis * _profile.constraint_axis).normalized()


func _view() -> Transform3D:
	return _hand.get_grip_transform()


func _speed() -> float:
	return _ROTARY_SPEED if is_rotary else _LINEAR_SPEED
