extends Node3D
# A visible hand, the child of an InteractorNode. It closes with the grip and the trigger, and sits
# on the grip point that is held. Not part of the public API.

# How long the fingers take to close, and the hand to reach a grip point.
const _MOVE_TIME := 0.08
# A grip point that is farther away is worked from a distance, or is still flying to the hand.
const _MAX_STRETCH := 0.4
# The bend of a finger's three joints, in radians.
const _OPEN := Vector3(0.1, 0.2, 0.15)
const _CLOSED := Vector3(1.15, 1.3, 0.85)
const _THUMB_OPEN := Vector2(0.0, -0.15)
const _THUMB_CLOSED := Vector2(0.6, 0.35)
# How far the index finger bends to rest on a held item's trigger.
const _ON_TRIGGER := 0.55

@export var input: InteractionXRInput

# The grip and the trigger, from 0 to 1. Replicated.
var squeeze := Vector2.ZERO

var _curl := Vector2(-1.0, -1.0)
# The grip point as seen from the palm, and how far the hand has moved onto it.
var _seat := Transform3D.IDENTITY
var _seated := 0.0
var _palm_offset := Transform3D.IDENTITY

@onready var _hand: InteractorNode = get_parent()
@onready var _mirror := Transform3D(basis)


func _ready() -> void:
	_place()


func _process(delta: float) -> void:
	var step := delta / _MOVE_TIME
	var is_holding := _hand.has_requested_grip()
	if is_instance_valid(input):
		var reading := Vector2(input.get_grip(), input.get_trigger())
		if reading != squeeze and _hand.is_locally_controlled():
			squeeze = reading
	if is_visible() != (is_holding or _hand.has_valid_tracking()):
		visible = not visible
	var wanted := squeeze.clampf(0.0, 1.0) if squeeze.is_finite() else Vector2.ZERO
	if is_holding:
		wanted = Vector2(1.0, lerpf(_ON_TRIGGER, 1.0, wanted.y))
	if wanted != _curl:
		_bend_fingers(_curl.maxf(0.0).move_toward(wanted, step))
	var is_on_point := is_holding and _find_seat()
	if is_on_point or _seated > 0.0 or _hand.get_palm_offset() != _palm_offset:
		_seated = move_toward(_seated, 1.0 if is_on_point else 0.0, step)
		_place()


func _place() -> void:
	_palm_offset = _hand.palm_offset
	var offset := Transform3D.IDENTITY.interpolate_with(_seat, _seated)
	var pose := _palm_offset.orthonormalized() * offset * _mirror
	# A write moves some twenty meshes, even if it is to where they already are.
	if not pose.is_equal_approx(transform):
		transform = pose


func _find_seat() -> bool:
	var point := _hand.get_grip_point()
	var anchor: Variant = point.resolve_anchor() if point else null
	if anchor == null:
		return false
	var palm := _as_drawn(_hand, _hand.get_grip_transform())
	var seat := (palm.affine_inverse() * _as_drawn(point, anchor)).orthonormalized()
	if seat.origin.length() > _MAX_STRETCH or seat.basis.determinant() <= 0.0:
		return false
	_seat = seat
	return true


# Where a pose that is fixed to a node appears. With physics interpolation, a player and an item can
# each be drawn up to a tick behind their transforms.
func _as_drawn(node: Node3D, pose: Transform3D) -> Transform3D:
	if not get_tree().physics_interpolation:
		return pose
	while node and not node.is_physics_interpolated_and_enabled():
		node = node.get_parent_node_3d()
	if not node:
		return pose
	return node.get_global_transform_interpolated() * node.global_transform.affine_inverse() * pose


func _bend_fingers(curl: Vector2) -> void:
	_curl = curl
	for finger: Node3D in $Fingers.get_children():
		var bends := _OPEN.lerp(_CLOSED, curl.y if finger.name == &"Index" else curl.x)
		_bend(finger, [bends.x, bends.y, bends.z])
	var thumb := _THUMB_OPEN.lerp(_THUMB_CLOSED, curl.x)
	_bend($Thumb/Joint, [thumb.x, thumb.y])


func _bend(joint: Node3D, angles: PackedFloat32Array) -> void:
	for angle in angles:
		joint.rotation.y = angle
		joint = joint.get_node_or_null(^"Joint")
