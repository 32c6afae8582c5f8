extends RefCounted
## A skeleton's bones as its modifiers last left them. Godot restores the poses once it has drawn.

const FINGERS: Array[String] = ["Thumb", "Index", "Middle", "Ring", "Little"]

var skeleton: Skeleton3D
var updates := 0
## The names of the bones, with a place for the finger and one for the part.
var pattern := "Right%s%s"

var _poses: Array[Transform3D] = []


func _init(of: Skeleton3D) -> void:
	skeleton = of
	skeleton.skeleton_updated.connect(_on_updated)
	skeleton.advance(0.0)


## In the world.
func bone(bone_name: String) -> Transform3D:
	return skeleton.global_transform * _poses[skeleton.find_bone(bone_name)]


func joint(finger: String, part: String) -> Vector3:
	return bone(pattern % [finger, part]).origin


## The centre of the fingertip, as docs/concepts/hand-poses.md has it.
func tip(finger: String) -> Vector3:
	if skeleton.find_bone(pattern % [finger, "Tip"]) >= 0:
		return joint(finger, "Tip")
	var last := skeleton.find_bone(pattern % [finger, "Distal"])
	var rest := skeleton.get_bone_global_rest(last)
	var before := skeleton.get_bone_global_rest(skeleton.get_bone_parent(last)).origin
	return (
		bone(pattern % [finger, "Distal"]) * rest.affine_inverse() * before.lerp(rest.origin, 1.65)
	)


func tip_radius(finger: String) -> float:
	var width := joint("Index", "Proximal").distance_to(joint("Little", "Proximal"))
	return width / 8.0 * (1.2 if finger == "Thumb" else 1.0)


## The angle at a finger's middle joint.
func bend(finger: String) -> float:
	var parts := ["Proximal", "Intermediate", "Distal"]
	if finger == "Thumb":
		parts = ["Metacarpal", "Proximal", "Distal"]
	var middle := joint(finger, parts[1])
	return (middle - joint(finger, parts[0])).angle_to(joint(finger, parts[2]) - middle)


## The vertices of a skinned mesh that follow mostly one bone, in the world.
func skin(mesh: Mesh, bone_name: String) -> PackedVector3Array:
	var arrays := mesh.surface_get_arrays(0)
	var found := PackedVector3Array()
	var bones: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var wanted := skeleton.find_bone(bone_name)
	for index in arrays[Mesh.ARRAY_VERTEX].size():
		if bones[4 * index] == wanted:
			var vertex := Vector3.ZERO
			for slot in range(4 * index, 4 * index + 4):
				var its: int = bones[slot]
				var move := _poses[its] * skeleton.get_bone_global_rest(its).affine_inverse()
				vertex += move * arrays[Mesh.ARRAY_VERTEX][index] * arrays[Mesh.ARRAY_WEIGHTS][slot]
			found.append(skeleton.global_transform * vertex)
	return found


func _on_updated() -> void:
	updates += 1
	_poses.assign(range(skeleton.get_bone_count()).map(skeleton.get_bone_global_pose))
