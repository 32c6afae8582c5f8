@icon("../icons/interaction_desktop_player.svg")
class_name InteractionDesktopPlayer
extends CharacterBody3D
## The root of [code]scenes/desktop_player.tscn[/code]: a first-person player with one hand.
##
## Instance or inherit that scene. On the machine that controls its hand, which is its multiplayer
## authority, it walks, jumps and looks with a keyboard, mouse or gamepad, and has the current
## camera, a crosshair, a prompt and a highlight. On every other machine it is an avatar.
## [br][br]
## It adds these actions to the [InputMap] at run time. To rebind one, give the project an action of
## that name: [code]interaction_move_forward[/code], [code]_back[/code], [code]_left[/code] and
## [code]_right[/code] (W, S, A, D, left stick), [code]interaction_look_up[/code],
## [code]_down[/code], [code]_left[/code] and [code]_right[/code] (right stick), and
## [code]interaction_jump[/code] (Space, the bottom face button).
## [br][br]
## On an [InteractionClimbable] that it has taken, the movement keys climb and jumping lets go.
## [br][br]
## A script that extends this class may override any callback without calling [code]super()[/code].

# gdlint: disable=load-constant-name
const _Camera := preload("parts/desktop_camera.gd")
const _ClimbFlight := preload("parts/climb_flight.gd")
const _Controls := preload("parts/desktop_controls.gd")
const _Rider := preload("parts/rider.gd")
# gdlint: enable=load-constant-name
const _DEFAULT_COLOR := Color(0.25, 0.6, 0.95)
const _MAX_PITCH := deg_to_rad(85.0)
# How quickly the head comes round, in 1/s.
const _HEAD_EASE := 10.0

## The colour of the avatar that other players see. It is not replicated: set it on every peer.
@export var color := _DEFAULT_COLOR:
	set(value):
		color = value
		if _controls:
			_dress()
## How fast it walks. Read on the player's own machine.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var walk_speed := 3.5:
	set(value):
		walk_speed = _checked(walk_speed, value, "walk_speed")
## The upward speed at the start of a jump. 0 turns jumping off. Read on the player's own machine.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var jump_speed := 4.0:
	set(value):
		jump_speed = _checked(jump_speed, value, "jump_speed")
## The turn, in radians, for each pixel that the mouse moves. Read on the player's own machine.
@export_range(0.01, 1.0, 0.01, "radians_as_degrees") var mouse_sensitivity := deg_to_rad(0.12):
	set(value):
		mouse_sensitivity = _checked(mouse_sensitivity, value, "mouse_sensitivity")
## The turn, in radians, in one second with the stick pushed all the way. Read on the player's own
## machine.
@export_range(10.0, 720.0, 1.0, "radians_as_degrees") var stick_sensitivity := PI:
	set(value):
		stick_sensitivity = _checked(stick_sensitivity, value, "stick_sensitivity")
## If [code]true[/code], the player's own machine captures the mouse at the start and on a click,
## and frees it on [code]ui_cancel[/code] and during a pause. Turn it off if the game sets
## [member Input.mouse_mode] itself. Either way, only a captured mouse turns the head.
@export var capture_mouse := true

## Set it to [code]false[/code] on the player's own machine while a menu is open. The player then
## takes no input, frees the mouse and hides the crosshair. It still falls, and keeps what it holds.
var controls_enabled := true:
	set(value):
		controls_enabled = value
		if _controls:
			_hand_over_controls()

## What looking turns, on every peer. The body keeps its own rotation.
var head: Node3D:
	get:
		return $Head
## The player's view. On every other peer it never becomes the current camera.
var camera: Camera3D:
	get:
		return $Head/Camera
## The hand, on every peer. Its children are the input, the prompt and the highlight.
var hand: InteractorNode:
	get:
		return $Head/Camera/Hand

var _is_local := false
# Whether the hand is walking the body to an option's approach point.
var _is_approaching := false
var _controls: _Controls
var _rider: _Rider
var _climb_flight: _ClimbFlight


# Unlike _ready and its kin, _notification is not replaced by a script that extends this one.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE:
			_attach()
		NOTIFICATION_EXIT_TREE:
			_set_local(false)
		NOTIFICATION_INTERNAL_PROCESS:
			_draw_frame(get_process_delta_time())
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			if _is_local and _climb_flight.is_climbing:
				if _controls.wants_jump():
					_climb_flight.stop()
			elif _is_local:
				_rider.follow()
				_walk(get_physics_process_delta_time())
				_rider.review()


## Whether this machine plays it. If not, it is an avatar. Works on every peer.
func is_local() -> bool:
	return _is_local


## Puts the player's feet at [param where], looking level along its -Z. What is held comes along,
## and is not thrown. Call it on the peer where [method is_local] is true.
func teleport_to(where: Transform3D) -> void:
	if not where.is_finite():
		push_error("InteractionDesktopPlayer.teleport_to(): the argument must be finite.")
	elif not _is_local:
		push_error(
			"InteractionDesktopPlayer.teleport_to() works only in the tree, on its own machine."
		)
	else:
		_climb_flight.stop()
		_rider.step_off()
		global_position = where.origin
		global_rotation = Vector3(0.0, atan2(where.basis.z.x, where.basis.z.z), 0.0)
		head.rotation = Vector3.ZERO
		velocity = Vector3.ZERO
		reset_physics_interpolation()
		hand.notify_teleported()


# The children are ready, and a script's own _ready is still to come.
func _attach() -> void:
	if not has_node(^"Controls"):
		push_error(
			"%s: instance scenes/desktop_player.tscn instead of adding this node." % get_path()
		)
		return
	_controls = $Controls
	# Otherwise the meshes are left as the scene has them, which may be a game's own.
	if color != _DEFAULT_COLOR:
		_dress()
	_rider = _Rider.new(self, hand)
	_climb_flight = _ClimbFlight.new(self, hand, _rider, _controls.get_walk)
	_controls.mouse_moved = func(pixels: Vector2) -> void: _turn(pixels * mouse_sensitivity)
	_set_local(hand.is_locally_controlled())
	set_process_internal(true)
	set_physics_process_internal(true)


func _set_local(local: bool) -> void:
	if not _controls:
		return
	_is_local = local
	_climb_flight.stop()
	_rider.step_off()
	(camera as _Camera).is_local = local
	($Body as Node3D).visible = not local
	($Head/Face as Node3D).visible = not local
	_hand_over_controls()


func _dress() -> void:
	var suit := StandardMaterial3D.new()
	suit.albedo_color = color
	suit.roughness = 0.6
	for part: Node in [$Body, $Head/Face]:
		part.set(&"material_override", suit)


func _hand_over_controls() -> void:
	_controls.captures_mouse = capture_mouse
	_controls.is_active = _is_local and controls_enabled
	($Crosshair as CanvasLayer).visible = _controls.is_active
	var input := _find_input()
	if input:
		input.set_process_unhandled_input(controls_enabled)


func _draw_frame(delta: float) -> void:
	if hand.is_locally_controlled() != _is_local:
		_set_local(not _is_local)
	if not _is_local:
		return
	_rider.follow()
	_controls.captures_mouse = capture_mouse
	if _is_approaching:
		# The hand turns the body to face as the approach point does, and the head comes round too.
		head.rotation = head.rotation.lerp(Vector3.ZERO, 1.0 - exp(-_HEAD_EASE * delta))
	var look := _controls.get_look()
	if look == Vector2.ZERO:
		return
	# The stick is polled, so it must be told when it turns the held item instead.
	var input := _find_input()
	if not input or not input.is_turning():
		_turn(look * stick_sensitivity * delta)


func _walk(delta: float) -> void:
	_is_approaching = hand.get_use_phase() == InteractionSystem.PHASE_MOVING
	if _is_approaching:
		velocity = Vector3.ZERO
		return
	var walk := _controls.get_walk()
	if walk != Vector2.ZERO:
		walk = walk.rotated(-get_global_rotation().y - head.get_rotation().y) * walk_speed
	if _climb_flight.is_flying:
		var momentum := _climb_flight.get_momentum()
		walk += Vector2(momentum.x, momentum.z)
	set_velocity(Vector3(walk.x, get_velocity().y, walk.y))
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif _controls.wants_jump():
		velocity.y = jump_speed
	move_and_slide()
	if _climb_flight.is_flying:
		_climb_flight.review()


# Only the head turns. Its physics interpolation is off, so looking never waits for a tick.
func _turn(angles: Vector2) -> void:
	if angles != Vector2.ZERO:
		head.rotation.y = wrapf(head.rotation.y - angles.x, -PI, PI)
		head.rotation.x = clampf(head.rotation.x - angles.y, -_MAX_PITCH, _MAX_PITCH)


func _find_input() -> InteractionDesktopInput:
	return hand.get_node_or_null(^"InteractionDesktopInput")


func _checked(fallback: float, value: float, property: String) -> float:
	if is_finite(value) and value >= 0.0:
		return value
	push_error(
		"InteractionDesktopPlayer.%s must be finite and 0 or more, but got %s." % [property, value]
	)
	return fallback
