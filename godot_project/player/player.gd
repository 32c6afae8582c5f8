class_name Player
extends CharacterBody3D
## A first-person player, moved by the peer that is its multiplayer authority.
##
## Nothing here takes or uses anything: the InteractorNode and InteractionDesktopInput under the
## camera do all of that.

const MAX_PITCH := deg_to_rad(85.0)

@export_range(0.0, 10.0, 0.1, "suffix:m/s") var walk_speed := 3.5
@export_range(0.0, 10.0, 0.1, "suffix:m/s") var jump_speed := 4.0
## The turn for each pixel that the mouse moves.
@export_range(0.01, 1.0, 0.01, "radians_as_degrees") var mouse_sensitivity := deg_to_rad(0.12)
## The turn in one second with the stick pushed all the way.
@export_range(10.0, 720.0, 1.0, "radians_as_degrees") var stick_sensitivity := PI

## From 1, in the order of joining. A number that is given up goes to the next player.
var number := 1
## Off while a menu has the keyboard and the gamepad.
var controls_enabled := true

## Only the head turns, and its physics interpolation is off, so looking never waits for a tick.
@onready var head: Node3D = %Head
@onready var hand: InteractorNode = %InteractorNode
@onready var _controls: InteractionDesktopInput = %InteractionDesktopInput
@onready var _camera: Camera3D = %Camera
@onready var _avatar: Avatar = %Avatar


func _ready() -> void:
	var is_local := is_multiplayer_authority()
	set_process(is_local)
	set_physics_process(is_local)
	set_process_unhandled_input(is_local)
	_avatar.visible = not is_local
	_avatar.dress(number)
	if is_local:
		_camera.make_current()


func _process(delta: float) -> void:
	# The stick is polled, so it must be told when it turns the held item instead.
	if controls_enabled and not _controls.is_turning():
		var stick := Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
		_turn(stick * stick_sensitivity * delta)


func _physics_process(delta: float) -> void:
	var stick := Vector2.ZERO
	if controls_enabled:
		stick = Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	var walk := stick.rotated(-head.rotation.y) * walk_speed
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


func _turn(angles: Vector2) -> void:
	head.rotation.y = wrapf(head.rotation.y - angles.x, -PI, PI)
	head.rotation.x = clampf(head.rotation.x - angles.y, -MAX_PITCH, MAX_PITCH)
