extends Node3D
# What other players see of a VR player's head and body. Not part of the public API.

# How far the head turns before the torso does, so that a player can look down at a holster.
const _NECK_TWIST := PI / 4.0
# How quickly an avatar closes in on what it has been told, in 1/s.
const _EASE := 25.0
# From the eyes to the top of the spine, in the head's frame.
const _NECK := Vector3(0.0, -0.08, 0.08)
const _SPINE_LENGTH := 0.52
const _LOWEST_WAIST := 0.15
const _NO_HEAD := Transform3D(Basis.IDENTITY, Vector3.INF)

# The material that takes the player's colour.
@export var suit: StandardMaterial3D
# The meshes elsewhere in the player that wear it too.
@export var hands: Array[Node3D] = []

# The world scale that the player's parts have been sized for.
var world_scale := 1.0:
	set(value):
		world_scale = value
		_recorded = _NO_HEAD

# These three are replicated, and are relative to the player.
var head_position := Vector3(0.0, 1.6, 0.0)
var head_rotation := Quaternion.IDENTITY
var torso_yaw := 0.0

var _is_turning_to_head := false
# The head that record() was last given, or none if the avatar has been played back since.
var _recorded := _NO_HEAD

@onready var _head: Node3D = $Head
@onready var _torso: Node3D = $Torso
@onready var _trunk: Node3D = $Torso/Trunk


# Which way a basis faces, even if it looks straight up or down.
static func yaw_of(facing: Basis) -> float:
	var forward := facing.y * facing.z.y - facing.z
	return atan2(-forward.x, -forward.z)


func dress(color: Color) -> void:
	suit.albedo_color = color
	for hand in hands:
		(hand.get_node(^"Cuff") as MeshInstance3D).material_override = suit


# The torso itself stays visible, for whatever a game hangs on it.
func set_shown(shown: bool) -> void:
	_head.visible = shown
	_trunk.visible = shown


func face_forward() -> void:
	_is_turning_to_head = true


func record(head: Transform3D) -> void:
	if head.is_equal_approx(_recorded) and not _is_turning_to_head:
		return
	_recorded = head
	head_position = head.origin
	head_rotation = head.basis.get_rotation_quaternion()
	var twist := angle_difference(torso_yaw, yaw_of(head.basis))
	var allowed := 0.0 if _is_turning_to_head else _NECK_TWIST
	torso_yaw = wrapf(torso_yaw + twist - clampf(twist, -allowed, allowed), -PI, PI)
	_is_turning_to_head = false
	_pose(head_position, head_rotation, torso_yaw)


func play_back(delta: float) -> void:
	_recorded = _NO_HEAD
	var is_sound := head_position.is_finite() and head_rotation.is_normalized()
	if is_sound and is_finite(torso_yaw):
		_approach(1.0 - exp(-_EASE * delta))


func get_head_transform() -> Transform3D:
	return _head.transform


func _approach(weight: float) -> void:
	_pose(
		_head.position.lerp(head_position, weight),
		_head.quaternion.slerp(head_rotation, weight),
		wrapf(lerp_angle(_torso.rotation.y, torso_yaw, weight), -PI, PI)
	)


func _pose(eyes: Vector3, look: Quaternion, yaw: float) -> void:
	_head.set_position(eyes)
	_head.set_quaternion(look.normalized())
	var neck := _head.get_transform() * (_NECK * world_scale)
	var waist := maxf(neck.y - _SPINE_LENGTH * world_scale, _LOWEST_WAIST * world_scale)
	_torso.set_position(Vector3(neck.x, waist, neck.z))
	if not is_equal_approx(_torso.get_rotation().y, yaw):
		_torso.rotation.y = yaw
