extends RefCounted
# Joins a ready-made player to its InteractionClimber, and keeps a fling's momentum until it lands.
# Not part of the public API.

const Rider := preload("rider.gd")

const _EDGE_SPEED := 1.0

var is_climbing := false
var is_flying := false

var _body: CharacterBody3D
var _hand: InteractorNode
var _rider: Rider
var _climber: InteractionClimber
# Level velocities: the fling's, and that of the ship that was climbed, until the rider takes over.
var _fling := Vector3.ZERO
var _drift := Vector3.ZERO


func _init(body: CharacterBody3D, hand: InteractorNode, rider: Rider, read_keys: Callable) -> void:
	_body = body
	_hand = hand
	_rider = rider
	for child in body.get_children():
		if child is InteractionClimber:
			_climber = child
			break
	if _climber:
		_climber.climb_started.connect(_on_climb_started)
		_climber.climb_ended.connect(_on_climb_ended)
		if read_keys:
			_climber._read_ladder_keys = read_keys


func follow_wall() -> void:
	_climber._follow_wall()


func can_move() -> bool:
	return _climber._climb.body.can_move()


# Call when the body is put somewhere else.
func stop() -> void:
	if is_climbing:
		_climber.stop_climbing()
	is_flying = false


# Call in each tick of a flight, before the body moves. Returns what to add to its walk.
func get_momentum() -> Vector3:
	if _drift != Vector3.ZERO and _rider.step_on():
		_drift = Vector3.ZERO
	return _fling + _drift


# Call once it has moved.
func review() -> void:
	if _body.is_on_floor():
		is_flying = false
	elif _body.is_on_wall() and _fling.dot(_body.get_wall_normal()) < 0.0:
		# Sliding up a wall, the body keeps a little push toward it, which takes it over the edge.
		var inward := _fling.project(_body.get_wall_normal())
		_fling = (_fling - inward + inward.limit_length(_EDGE_SPEED)).slide(Vector3.UP)


func _on_climb_started() -> void:
	is_climbing = true
	is_flying = false
	_rider.step_off()


func _on_climb_ended(velocity: Vector3) -> void:
	is_climbing = false
	is_flying = true
	_drift = _climber._wall_velocity
	_fling = (velocity - _drift).slide(Vector3.UP)
	if _drift != Vector3.ZERO and _rider.step_on():
		_body.velocity -= _drift
		_drift = Vector3.ZERO
	_drift.y = 0.0
