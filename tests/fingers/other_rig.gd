extends RefCounted
## Builds a rig unlike the stock one: an arm in centimetres, in a T-pose with its palm down, with
## a wide palm, short fingers, metacarpals, no tip bones, and other axes for every bone.

const FINGERS: Array[String] = ["Thumb", "Index", "Middle", "Ring", "Little"]
## From the wrist of a right arm, which points along -X with its thumb toward +Z.
const ROOTS: Array[Vector3] = [
	Vector3(-2.6, -0.7, 2.3),
	Vector3(-10.0, 0, 3.6),
	Vector3(-10.3, 0.2, 1.2),
	Vector3(-10.0, 0.1, -1.2),
	Vector3(-9.3, 0, -3.5),
]
const LENGTHS: Array[Vector2] = [
	Vector2(4.8, 3.4), Vector2(3.8, 2.8), Vector2(4.1, 3.0), Vector2(3.9, 2.8), Vector2(3.3, 2.3)
]
const WRIST := Vector3(-70, 140, 0)


## [param pattern] has a place for the finger and one for the part.
static func add_arm(skeleton: Skeleton3D, is_left: bool, pattern: String, wrist_name: String):
	var mirror := Vector3(-1 if is_left else 1, 1, 1)
	if skeleton.get_bone_count() == 0:
		_add_bone(skeleton, "Hips", -1, Vector3.UP * 90.0)
	var arm := _add_bone(
		skeleton, "LeftLowerArm" if is_left else "RightLowerArm", 0, WRIST * 0.7 * mirror
	)
	var wrist := _add_bone(skeleton, wrist_name, arm, WRIST * mirror)
	for finger in FINGERS.size():
		var along := Vector3(-0.7, -0.25, 0.67).normalized() if finger == 0 else Vector3.LEFT
		var middle := ROOTS[finger] + along * LENGTHS[finger].x
		var joints := {
			Metacarpal = ROOTS[finger] * 0.3, Proximal = ROOTS[finger], Intermediate = middle
		}
		if finger == 0:
			joints = {Metacarpal = ROOTS[finger], Proximal = middle}
		joints.Distal = middle + along * LENGTHS[finger].y
		var parent := wrist
		for part in joints:
			var at: Vector3 = (WRIST + joints[part]) * mirror
			parent = _add_bone(skeleton, pattern % [FINGERS[finger], part], parent, at)
	skeleton.scale = Vector3.ONE * 0.01


static func _add_bone(skeleton: Skeleton3D, bone_name: String, parent: int, at: Vector3) -> int:
	var bone := skeleton.add_bone(bone_name)
	var rest := Transform3D(Basis.from_euler(Vector3(1.1, 2.3, 0.7) * (bone + 1)), at)
	skeleton.set_bone_parent(bone, parent)
	if parent >= 0:
		rest = skeleton.get_bone_global_rest(parent).affine_inverse() * rest
	skeleton.set_bone_rest(bone, rest)
	skeleton.reset_bone_pose(bone)
	return bone
