class_name Robot
extends Node3D
## Shows the state of the console's controls. Every peer knows that, so nothing is sent.

const ARM_SWING := deg_to_rad(160.0)
const HEAD_TURN := Vector2(deg_to_rad(60.0), deg_to_rad(30.0))
const JAW_DROP := deg_to_rad(22.0)
const HAT_LIFT := 0.12
## How the head hangs without power.
const SLUMP := Vector3(0.4, 0.0, 0.0)
const FIRST_HUE := 0.48

var is_awake := false

var _is_talking := false
var _is_hat_raised := false
var _arms := 0.0
var _gaze := Vector2.ZERO

@onready var head: Node3D = $Head
@onready var jaw: Node3D = $Head/Jaw
@onready var hat: Node3D = $Head/Hat
@onready var left_arm: Node3D = $LeftArm
@onready var right_arm: Node3D = $RightArm
@onready var glow: StandardMaterial3D = ($Heart as MeshInstance3D).get_active_material(0)
@onready var _lights: Array[Node3D] = [$Heart, $Head/Eyes]
@onready var _hat_seat := hat.position.y


func _ready() -> void:
	tint(0.0, 0.0)
	_pose()


func set_awake(awake: bool) -> void:
	is_awake = awake
	_pose()


func set_talking(talking: bool) -> void:
	_is_talking = talking
	_pose()


func set_hat_raised(raised: bool) -> void:
	_is_hat_raised = raised
	_pose()


func raise_arms(_angle: float, fraction: float) -> void:
	_arms = fraction
	_pose()


func turn_head(stick: Vector2) -> void:
	_gaze = stick
	_pose()


func tint(_angle: float, fraction: float) -> void:
	glow.albedo_color = Color.from_hsv(fposmod(FIRST_HUE + fraction * 0.8, 1.0), 0.6, 1.0)


func _pose() -> void:
	var power := float(is_awake)
	for light in _lights:
		light.visible = is_awake
	var turn := _gaze * HEAD_TURN
	head.rotation = Vector3(-turn.y, turn.x, 0.0) if is_awake else SLUMP
	jaw.rotation.x = JAW_DROP * power * float(_is_talking)
	hat.position.y = _hat_seat + HAT_LIFT * power * float(_is_hat_raised)
	right_arm.rotation.z = ARM_SWING * power * _arms
	left_arm.rotation.z = -right_arm.rotation.z
