extends Node3D
## A ragdoll of 15 bones and 60 kg, which lies on its back with its head toward -Z.

## For each bone: its parent, its joint, its far end, its radius and its mass.
const BONES := {
	Hips = ["", Vector3(0, 0, 0), Vector3(0, 0, -0.2), 0.1, 9],
	Belly = ["Hips", Vector3(0, 0, -0.2), Vector3(0, 0, -0.4), 0.1, 8],
	Chest = ["Belly", Vector3(0, 0, -0.4), Vector3(0, 0, -0.62), 0.1, 12],
	Neck = ["Chest", Vector3(0, 0, -0.62), Vector3(0, 0, -0.74), 0.05, 2],
	Head = ["Neck", Vector3(0, 0, -0.74), Vector3(0, 0, -0.96), 0.1, 4],
	LeftArm = ["Chest", Vector3(-0.18, 0, -0.55), Vector3(-0.46, 0, -0.55), 0.05, 2],
	LeftForearm = ["LeftArm", Vector3(-0.46, 0, -0.55), Vector3(-0.72, 0, -0.55), 0.045, 1.5],
	LeftHand = ["LeftForearm", Vector3(-0.72, 0, -0.55), Vector3(-0.88, 0, -0.55), 0.04, 0.5],
	RightArm = ["Chest", Vector3(0.18, 0, -0.55), Vector3(0.46, 0, -0.55), 0.05, 2],
	RightForearm = ["RightArm", Vector3(0.46, 0, -0.55), Vector3(0.72, 0, -0.55), 0.045, 1.5],
	RightHand = ["RightForearm", Vector3(0.72, 0, -0.55), Vector3(0.88, 0, -0.55), 0.04, 0.5],
	LeftThigh = ["Hips", Vector3(-0.11, 0, 0.02), Vector3(-0.14, 0, 0.44), 0.07, 5.5],
	LeftShin = ["LeftThigh", Vector3(-0.14, 0, 0.44), Vector3(-0.17, 0, 0.88), 0.055, 3],
	RightThigh = ["Hips", Vector3(0.11, 0, 0.02), Vector3(0.14, 0, 0.44), 0.07, 5.5],
	RightShin = ["RightThigh", Vector3(0.14, 0, 0.44), Vector3(0.17, 0, 0.88), 0.055, 3],
}

var skeleton := Skeleton3D.new()
var simulator := PhysicalBoneSimulator3D.new()
var manipulation := ManipulationNode.new()
var bones: Array[PhysicalBone3D] = []
var begins_limp := true
## The bones' poses in the world as the skeleton was last drawn.
var drawn: Array[Transform3D] = []


func _init() -> void:
	for pair in [[skeleton, "Skeleton"], [simulator, "Simulator"], [manipulation, "Manipulation"]]:
		pair[0].name = pair[1]
	add_child(skeleton)
	skeleton.add_child(simulator)
	for called: String in BONES:
		_add_bone(called, BONES[called])
	skeleton.reset_bone_poses()
	simulator.add_child(manipulation)
	for node in find_children("*", "", true, false):
		node.owner = self
	skeleton.skeleton_updated.connect(_note_drawn)


func _ready() -> void:
	if begins_limp:
		simulator.physical_bones_start_simulation()


func bone(called: String) -> PhysicalBone3D:
	return simulator.get_node(called)


## The farthest that any joint has come apart.
func widest_gap() -> float:
	var gaps := [0.0]
	for called: String in BONES.keys().slice(1):
		var parent: String = BONES[called][0]
		var ends := [called, parent].map(
			func(it): return bone(it).to_global(BONES[called][1] - _middle(BONES[it]))
		)
		gaps.append(ends[0].distance_to(ends[1]))
	return gaps.max()


func _middle(plan: Array) -> Vector3:
	return (plan[1] + plan[2]) / 2.0


func _add_bone(called: String, plan: Array) -> void:
	var index := skeleton.add_bone(called)
	skeleton.set_bone_parent(index, skeleton.find_bone(plan[0]))
	var from_parent: Vector3 = plan[1] - (BONES[plan[0]][1] if plan[0] else Vector3.ZERO)
	skeleton.set_bone_rest(index, Transform3D(Basis(), from_parent))
	var body := PhysicalBone3D.new()
	var along: Vector3 = plan[2] - plan[1]
	var shape := CollisionShape3D.new()
	shape.name = "Shape"
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(plan[3] * 2, plan[3] * 2, along.length() - 0.02)
	shape.basis = Basis.looking_at(along)
	body.add_child(shape)
	body.name = called
	body.set(&"bone_name", called)
	body.body_offset = Transform3D(Basis(), along / 2.0)
	body.joint_offset = Transform3D(
		Basis.looking_at(along) * Basis(Vector3.UP, PI / 2), -along / 2.0
	)
	if plan[0]:
		# GodotPhysics3D's cone joints shake a body apart.
		body.joint_type = PhysicalBone3D.JOINT_TYPE_6DOF
		for axis in "xyz":
			body.set("joint_constraints/%s/angular_limit_lower" % axis, -55.0)
			body.set("joint_constraints/%s/angular_limit_upper" % axis, 55.0)
	Stage.apply(body, {mass = plan[4], friction = 0.4, angular_damp = 2.0})
	simulator.add_child(body)
	bones.append(body)


func _note_drawn() -> void:
	drawn.clear()
	for index in bones.size():
		var pose := skeleton.global_transform * skeleton.get_bone_global_pose(index)
		drawn.append(pose * bones[index].body_offset)
