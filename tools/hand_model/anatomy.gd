extends RefCounted
## The stock hand's bones, and its skin as a distance field. It is a right hand in metres, which
## closes round Y, with the thumb toward +Y and the fingers along -Z.

const WRIST := Vector3(0.0275, 0.0005, 0.078)
const FINGERS: Array[String] = ["Thumb", "Index", "Middle", "Ring", "Little"]
const ROOTS: Array[Vector3] = [
	Vector3(0.023, 0.019, 0.056),
	Vector3(0.0265, 0.031, -0.012),
	Vector3(0.0295, 0.0105, -0.015),
	Vector3(0.0275, -0.01, -0.011),
	Vector3(0.0265, -0.0295, -0.002),
]
const LENGTHS: Array[Vector3] = [
	Vector3(0.043, 0.033, 0.021),
	Vector3(0.042, 0.025, 0.017),
	Vector3(0.046, 0.028, 0.018),
	Vector3(0.043, 0.026, 0.018),
	Vector3(0.034, 0.02, 0.016),
]
## At rest the fingers are apart, so that their skins do not join.
const SPLAYS: Array[float] = [0.0, 0.2, 0.03, -0.15, -0.36]
## And a little bent, which halves the stretch of the skin in a fist.
const REST_BEND := 0.3
const THUMB_DIRECTION := Vector3(-0.36, 0.76, -0.54)
const THUMB_PAD := Vector3(-0.2, -0.55, -0.75)
## These agree with what InteractionHandModifier assumes of any rig, in the core's rig.rs.
const TIP_RADIUS := 0.00766
const TAPER: Array[float] = [1.3, 1.22, 1.12, 1.0]
const THUMB_TAPER: Array[float] = [1.7, 1.5, 1.3, 1.2]
const PALM_RADIUS := 0.0122
const BOUNDS := AABB(Vector3(-0.045, -0.075, -0.115), Vector3(0.1, 0.185, 0.235))

## Each has a name, a parent's index, and a rest in the hand's space with Y along the bone.
var bones: Array[Dictionary] = []

## For each finger, its three joints and the centre of its tip.
var _joints: Array[PackedVector3Array] = []


func _init() -> void:
	_add_bone("Hand", -1, WRIST, Vector3.FORWARD, Vector3.LEFT)
	for finger in FINGERS.size():
		_add_finger(finger)


## Negative inside the skin.
func distance(point: Vector3) -> float:
	var palm := _palm(point)
	var hand := _blend(palm, _finger(point, 0), 0.014)
	for finger in range(1, FINGERS.size()):
		# Each is blended with the palm alone, or the fingers would web together.
		hand = minf(hand, _blend(palm, _finger(point, finger), 0.007))
	return hand


## The bone that a point of the skin is on.
func find_bone(point: Vector3) -> int:
	var nearest := 0
	var least := INF
	for finger in range(1, FINGERS.size()):
		least = minf(least, _limb(point, _heel(finger), ROOTS[finger], 0.0, 0.0))
	for finger in FINGERS.size():
		for bone in 3:
			var gap := _limb(point, _joints[finger][bone], _joints[finger][bone + 1], 0.0, 0.0)
			if gap < least - 0.0001:
				least = gap
				nearest = 1 + finger * 4 + bone
	return nearest if point.z < WRIST.z - 0.012 else 0


func _add_finger(finger: int) -> void:
	var parts := ["Proximal", "Intermediate", "Distal", "Tip"]
	var along := Vector3.FORWARD.rotated(Vector3.RIGHT, SPLAYS[finger])
	var hinge := along.cross(Vector3.LEFT)
	if finger == 0:
		parts = ["Metacarpal", "Proximal", "Distal", "Tip"]
		along = THUMB_DIRECTION.normalized()
		hinge = along.cross(THUMB_PAD).normalized()
	var joints := PackedVector3Array([ROOTS[finger]])
	for bone in parts.size():
		if bone < 3:
			along = along.rotated(
				hinge, REST_BEND if finger > 0 else REST_BEND * 0.5 * mini(bone, 1)
			)
			joints.append(joints[bone] + along * LENGTHS[finger][bone])
		var parent := bones.size() - 1 if bone > 0 else 0
		_add_bone(FINGERS[finger] + parts[bone], parent, joints[bone], along, hinge.cross(along))
	_joints.append(joints)


# Godot's humanoid profile has Y along a finger's bone, and Z toward its pad.
func _add_bone(part: String, parent: int, at: Vector3, along: Vector3, pad: Vector3) -> void:
	var rest := Transform3D(Basis(along.cross(pad), along, pad).orthonormalized(), at)
	bones.append({name = "Right" + part, parent = parent, rest = rest})


func _finger(point: Vector3, finger: int) -> float:
	var taper := THUMB_TAPER if finger == 0 else TAPER
	var joints := _joints[finger]
	var gap := INF
	for bone in 3:
		var from := taper[bone] * TIP_RADIUS
		var to := taper[bone + 1] * TIP_RADIUS
		gap = minf(gap, _limb(point, joints[bone], joints[bone + 1], from, to))
	return gap


func _palm(point: Vector3) -> float:
	var gap := INF
	for finger in range(1, FINGERS.size()):
		var ray := _limb(
			point, _heel(finger), ROOTS[finger], PALM_RADIUS - 0.001, PALM_RADIUS - 0.001
		)
		gap = _blend(gap, ray, 0.009)
	# The muscles under the little finger and the thumb, and the web of the thumb.
	var edge := _limb(
		point, Vector3(0.025, -0.018, 0.056), Vector3(0.025, -0.028, 0.018), 0.013, 0.011
	)
	var ball := _limb(point, Vector3(0.023, 0.008, 0.054), _joints[0][1], 0.013, 0.009)
	var web := _limb(
		point, ROOTS[0].lerp(_joints[0][1], 0.85), ROOTS[1] + Vector3(0.001, 0, 0.022), 0.005, 0.006
	)
	gap = _blend(_blend(gap, edge, 0.008), _blend(ball, web, 0.012), 0.01)
	# The skin between the fingers ends well past the knuckles.
	for finger in range(1, FINGERS.size() - 1):
		var from := _joints[finger][0].lerp(_joints[finger][1], 0.22)
		var to := _joints[finger + 1][0].lerp(_joints[finger + 1][1], 0.22)
		gap = _blend(gap, _limb(point, from, to, 0.007, 0.007), 0.006)
	var round_wrist := (point - WRIST) * Vector3(1.0, 0.72, 1.0)
	var arm := _limb(round_wrist, Vector3.BACK * 0.002, Vector3.BACK * 0.018, 0.0175, 0.018)
	return _blend(gap, arm, 0.014)


func _heel(finger: int) -> Vector3:
	return WRIST + Vector3(0.0, ROOTS[finger].y * 0.45, -0.012)


static func _limb(point: Vector3, from: Vector3, to: Vector3, first: float, last: float) -> float:
	var span := to - from
	var along := clampf((point - from).dot(span) / span.length_squared(), 0.0, 1.0)
	return point.distance_to(from + span * along) - lerpf(first, last, along)


## The union of two distances, with a fillet of about [param width].
static func _blend(a: float, b: float, width: float) -> float:
	var overlap := maxf(width - absf(a - b), 0.0) / width
	return minf(a, b) - overlap * overlap * width / 4.0
