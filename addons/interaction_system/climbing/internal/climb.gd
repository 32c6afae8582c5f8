extends RefCounted
# One climb, from the first hold to the last. Not part of the public API.

const Body := preload("climbing_body.gd")
const Hands := preload("climbing_hands.gd")
const Ladder := preload("ladder.gd")
const Ledge := preload("ledge.gd")

# A hand that is this far from its hold has lost it, and so has a pawn that is put so far away.
const _BREAK_DISTANCE := 1.0
# A hand that moves this far at once has been found again by the tracking.
const _GLITCH_DISTANCE := 0.5
# A body that was held back makes that up this much faster than the hand moves.
const _CATCH_UP_SPEED := 1.5
# A fling is the motion of this much time, and a wall's velocity that of more.
const _FLING_TIME := 0.06
const _WALL_TIME := 0.3
# A ledge is at least this far below the eyes, and at most this far below the hand.
const _BELOW_EYES := 0.1
const _BELOW_HAND := 0.6

var climber: InteractionClimber
# The pawn's climbers, and those of them that have said that it began. They may have been freed.
var audience := []
var told := []
var body: Body
var is_over := false
var wall_velocity := Vector3.ZERO

var _leader: Hands.Hold
var _ladder: Ladder
# Points to go through, in the wall's frame.
var _way := PackedVector3Array()
# Where the pawn was left in the wall's frame, and how far the leader then was from its hold.
var _left_at: Vector3
var _slip := Vector3.ZERO
# The time, and the body's `climbed` and `carried`, after each move. Oldest first.
var _past: Array[Array] = []
var _time := 0.0
var _is_flung := false


func _init(its_climber: InteractionClimber, first: Hands.Hold) -> void:
	climber = its_climber
	body = Body.new(first.hand)
	_lead_with(first)
	_past.append([0.0, Vector3.ZERO, Vector3.ZERO])
	if body.character:
		body.character.velocity = Vector3.ZERO


# Call in each frame and each tick. Returns false if the caller is to end the climb.
func advance(hands: Hands, delta: float) -> bool:
	if not is_instance_valid(body.pawn):
		return false
	body.follow_wall()
	if not body.can_move():
		return true
	# What follows a hand is timed by frames, unless it can move only in ticks.
	var is_timed := not (Engine.is_in_physics_frame() and body.moves_in_frames())
	if _has_been_moved():
		_way = []
		for hold in hands.give_up():
			hold.cancel()
		return is_over
	if not _way.is_empty() or _ladder:
		if Engine.is_in_physics_frame() and body.has_wall():
			_move_by_itself(delta)
	elif is_timed and _leader and _leader.is_there():
		_pull(delta)
	# Letting go has run the game's handlers.
	if is_over:
		return true
	if is_timed:
		_remember(delta)
		_review(hands)
	if body.has_wall():
		_left_at = body.wall.to_local(body.pawn.global_position)
	return _leader != null or (not _way.is_empty() and body.has_wall())


# Returns the velocity that the pawn leaves with.
func finish() -> Vector3:
	is_over = true
	wall_velocity = _measure(2, _WALL_TIME)
	var velocity := wall_velocity
	if _is_flung:
		var fling := _measure(1, _FLING_TIME) * climber.fling_strength
		velocity += fling.limit_length(climber.max_fling_speed * body.scale)
	if is_instance_valid(body.pawn):
		body.leave(velocity)
	return velocity


func _has_been_moved() -> bool:
	if not body.has_wall():
		return false
	var shift := body.wall.to_global(_left_at).distance_to(body.pawn.global_position)
	return shift > _BREAK_DISTANCE * body.scale


func _pull(delta: float) -> void:
	if _leader.hand.search_mode != InteractorNode.SEARCH_NEAR:
		_ladder = Ladder.new(body, _leader.hand)
		_way = _ladder.way
		return
	var slip := _leader.wall.to_global(_leader.anchor) - _leader.get_palm()
	var pulled := slip.distance_to(_slip)
	if not _leader.hand.has_valid_tracking() or pulled > _GLITCH_DISTANCE * body.scale:
		_lead_with(_leader)
	elif slip.length() > _BREAK_DISTANCE * body.scale:
		_leader.cancel()
	else:
		_slip = slip - body.move(slip.limit_length(pulled + _CATCH_UP_SPEED * body.scale * delta))


func _move_by_itself(delta: float) -> void:
	if _way.is_empty():
		var keys: Vector2 = climber._read_ladder_keys.call()
		_ladder.way = []
		_ladder.advance(keys, climber.ladder_speed, delta, climber.ledge_speed > 0.0)
		_way = _ladder.way
		if _ladder.is_left and _leader.is_on and _leader.is_there():
			_leader.is_on = false
			_leader.hand.request_release()
		return
	var motion := body.wall.to_global(_way[0]) - body.pawn.global_position
	var step := motion.limit_length(maxf(climber.ledge_speed, 0.5) * body.scale * delta)
	# Something that has got in the way ends that leg too.
	if body.move(step).dot(step) < step.length_squared() / 4.0 or step == motion:
		_way.remove_at(0)


func _review(hands: Hands) -> void:
	hands.holds.assign(
		hands.holds.filter(func(hold: Hands.Hold) -> bool: return hold.is_on and hold.is_there())
	)
	var seen := hands.holds.filter(
		func(hold: Hands.Hold) -> bool: return hold.hand.has_valid_tracking()
	)
	var candidates := hands.holds if seen.is_empty() else seen
	var newest: Hands.Hold = null if candidates.is_empty() else candidates[-1]
	if newest == _leader:
		return
	if newest:
		_way = []
		_lead_with(newest)
		return
	if _leader.is_let_go and _leader.is_there() and not _ladder:
		_way = _find_ledge()
		_is_flung = _way.is_empty()
	_leader = null
	_ladder = null


# Its hold is where it is by now, so that the pawn does not jump.
func _lead_with(hold: Hands.Hold) -> void:
	_leader = hold
	_ladder = null
	_slip = Vector3.ZERO
	_is_flung = false
	hold.anchor_at_palm()
	body.get_on(hold.wall)
	_left_at = hold.wall.to_local(body.pawn.global_position)


func _find_ledge() -> PackedVector3Array:
	if not body.character or climber.ledge_speed == 0.0 or body.is_standing():
		return []
	var up := body.get_up()
	var hold := _leader.wall.to_global(_leader.anchor)
	var place := body.pawn.global_position
	var eyes := _leader.hand.eyes
	var top := eyes.global_position if eyes else place + up * body.measure(up).y
	var heights := Vector2(
		-_BELOW_HAND * body.scale, (top - hold).dot(up) - _BELOW_EYES * body.scale
	)
	var toward := (hold - place).slide(up)
	if toward.is_zero_approx():
		return []
	# Straight over the edge, wherever along it the hand is.
	var face := body.probe(Vector3.ZERO, toward)
	var inward := (-face.get("normal", -toward) as Vector3).slide(up)
	return Ledge.find_way(body, hold, (inward if inward else toward).normalized(), heights)


func _remember(delta: float) -> void:
	_time += delta
	_past.append([_time, body.climbed, body.carried])
	while _past[1][0] < _time - _WALL_TIME:
		_past.pop_front()


# The mean velocity of one column of the past.
func _measure(column: int, duration: float) -> Vector3:
	var index := _past.size() - 1
	while index > 0 and _past[index][0] > _time - duration:
		index -= 1
	var elapsed: float = _time - _past[index][0]
	return (_past[-1][column] - _past[index][column]) / elapsed if elapsed > 0.0 else Vector3.ZERO
