extends RefCounted
# Carries a player along with a ship or a lift. Not part of the public API.
#
# move_and_slide() follows a platform by itself, but it does not turn with one, it lets go in a
# jump, and at speed it runs into the cargo that has moved on ahead.

# A ground that has been still for so many ticks is left to move_and_slide() again.
const _STILL_TICKS := 60

var _body: CharacterBody3D
var _hand: InteractorNode
var _ground: Node3D
var _ground_was := Transform3D.IDENTITY
var _ticks_left := 0
# The body's own platform_floor_layers, which are off while it rides.
var _platform_layers := 0


func _init(body: CharacterBody3D, hand: InteractorNode) -> void:
	_body = body
	_hand = hand


# Call in every frame, and in every tick before the body walks.
func follow() -> void:
	if _ticks_left == 0 or not _is_ground_there():
		return
	var now := _ground.get_global_transform()
	if now == _ground_was:
		return
	var motion := now * _ground_was.affine_inverse()
	var heading := motion.basis * Vector3.BACK
	_body.global_rotate(Vector3.UP, atan2(heading.x, heading.z))
	_body.set_global_position(motion * _body.get_global_position())
	_ground_was = now
	_ticks_left = _STILL_TICKS


# Call in every tick, once the body has walked.
func review() -> void:
	# On land this is all, and the hand is not asked.
	if not _ground and _ticks_left == 0 and not _body.get_platform_velocity():
		return
	var ground := _hand.get_ground()
	if ground != _ground or not _is_ground_there():
		step_off()
		_ground = ground
		if ground:
			_ground_was = ground.get_global_transform()
	elif _ticks_left > 1:
		_ticks_left -= 1
	elif _ticks_left == 1:
		step_off()
	else:
		var now := ground.get_global_transform()
		if now != _ground_was and _body.is_on_floor():
			_platform_layers = _body.platform_floor_layers
			_body.platform_floor_layers = 0
			_ticks_left = _STILL_TICKS
		_ground_was = now


# Begins to ride in the air, as after a climb. Returns whether there is a ground to ride.
func step_on() -> bool:
	var ground := _hand.get_ground() if _hand.is_inside_tree() else null
	if not ground or not ground.is_inside_tree():
		return false
	if _ticks_left == 0:
		_ground = ground
		_ground_was = ground.get_global_transform()
		_platform_layers = _body.platform_floor_layers
		_body.platform_floor_layers = 0
		_ticks_left = _STILL_TICKS
	return true


# Call when the body is put somewhere else.
func step_off() -> void:
	if _ticks_left > 0:
		_body.platform_floor_layers = _platform_layers
	_ticks_left = 0
	_ground = null


func _is_ground_there() -> bool:
	return is_instance_valid(_ground) and _ground.is_inside_tree()
