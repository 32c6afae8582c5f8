class_name Player
extends CharacterBody3D
## A player in first or third person, moved by the peer that is its multiplayer authority.
##
## Nothing here takes or uses anything: the InteractorNode under the camera and its children do
## all of that.

const MAX_PITCH := deg_to_rad(85.0)
const STANDING_HEAD := Vector3(0.0, 1.6, 0.0)
## A seat is solid, so the body stays in front of it, and the head moves back over the cushion.
const SEATED_HEAD := Vector3(0.0, 1.3, 0.72)
## How quickly the head settles, in 1/s.
const HEAD_EASE := 10.0
## When a wall pushes the camera closer than this, in metres, the avatar would fill the view.
const MIN_AVATAR_DISTANCE := 0.9
## The share of the walking speed that is left while the hand pulls with all its strength.
const LOADED_PACE := 0.4

@export_range(0.0, 10.0, 0.1, "suffix:m/s") var walk_speed := 3.5
@export_range(0.0, 10.0, 0.1, "suffix:m/s") var jump_speed := 4.0
## The turn for each pixel that the mouse moves.
@export_range(0.01, 1.0, 0.01, "radians_as_degrees") var mouse_sensitivity := deg_to_rad(0.12)
## The turn in one second with the stick pushed all the way.
@export_range(10.0, 720.0, 1.0, "radians_as_degrees") var stick_sensitivity := PI
## For a player who can climb. It moves the body while the hand holds on.
@export var climber: InteractionClimber

## From 1, in the order of joining. A number that is given up goes to the next player.
var number := 1
## Off while a menu has the keyboard and the gamepad.
var controls_enabled := true
## The hand stays at the head either way. In third person it aims at what the camera points at.
var third_person := false:
	set(value):
		third_person = value
		hand.follow_camera = value
		(_shoulder_camera if value else _camera).make_current()

## Looking turns only the head, whose physics interpolation is off, so it never waits for a tick.
@onready var head: Node3D = %Head
@onready var hand: InteractorNode = %InteractorNode
@onready var prompt: InteractionPrompt = %InteractionPrompt
@onready var _controls: InteractionDesktopInput = %InteractionDesktopInput
@onready var _camera: Camera3D = %Camera
@onready var _shoulder_camera: Camera3D = %ShoulderCamera
@onready var _boom: SpringArm3D = %Boom
@onready var _avatar: Avatar = %Avatar


func _ready() -> void:
	var is_local := is_multiplayer_authority()
	set_process(is_local)
	set_physics_process(is_local)
	set_process_unhandled_input(is_local)
	_boom.add_excluded_object(get_rid())
	_avatar.dress(number, not is_local)
	if is_local:
		third_person = false


func _process(delta: float) -> void:
	# The stick is polled, so it must be told when it turns the held item instead.
	if controls_enabled and not _controls.is_turning():
		var stick := Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
		_turn(stick * stick_sensitivity * delta)
	_avatar.visible = third_person and _boom.get_hit_length() > MIN_AVATAR_DISTANCE
	var weight := 1.0 - exp(-HEAD_EASE * delta)
	head.position = head.position.lerp(SEATED_HEAD if is_seated() else STANDING_HEAD, weight)
	if _is_being_walked():
		# The hand turns the body to face as the approach point does, and the head comes round too.
		head.rotation = head.rotation.lerp(Vector3.ZERO, weight)


func _physics_process(delta: float) -> void:
	if _is_being_walked() or is_seated():
		velocity = Vector3.ZERO
		return
	if climber and climber.is_climbing():
		return
	var stick := Vector2.ZERO
	if controls_enabled:
		stick = Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	var speed := walk_speed * lerpf(1.0, LOADED_PACE, hand.get_load())
	var walk := stick.rotated(-rotation.y - head.rotation.y) * speed
	velocity = Vector3(walk.x, velocity.y, walk.y)
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif controls_enabled and Input.is_action_just_pressed(&"jump"):
		velocity.y = jump_speed
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and controls_enabled:
		_turn(motion.screen_relative * mouse_sensitivity)
	elif controls_enabled and event.is_action_pressed(&"change_view"):
		third_person = not third_person


## Puts the feet at [param where], facing its -Z.
func teleport_to(where: Transform3D) -> void:
	global_transform = where
	head.rotation = Vector3.ZERO
	velocity = Vector3.ZERO
	reset_physics_interpolation()
	hand.notify_teleported()


func is_seated() -> bool:
	var is_acting := hand.get_use_phase() == InteractionSystem.PHASE_ACTING
	var used := hand.get_used_target()
	return is_acting and used != null and used.is_in_group(&"seats")


func _is_being_walked() -> bool:
	return hand.get_use_phase() == InteractionSystem.PHASE_MOVING


func _turn(angles: Vector2) -> void:
	head.rotation.y = wrapf(head.rotation.y - angles.x, -PI, PI)
	head.rotation.x = clampf(head.rotation.x - angles.y, -MAX_PITCH, MAX_PITCH)
