extends SceneTree
## Writes the addon's rigged hand: its skeleton, its glove and its cuff. From the repository's root:
## [codeblock lang=text]
## godot --headless --path tools/hand_model --script generate.gd
## [/codeblock]

const Anatomy := preload("anatomy.gd")
const SurfaceNet := preload("surface_net.gd")

const FOLDER := "addons/interaction_system/scenes/parts/"
const CELL := 0.0037
## How many times the bones' weights spread to the next vertices. More makes softer joints.
const WEIGHT_SPREADS := 5
## The cuff's outline, as radii and as distances up the arm from the wrist.
const CUFF: Array[Vector2] = [
	Vector2(0.022, 0.006),
	Vector2(0.0275, 0.005),
	Vector2(0.0305, 0.007),
	Vector2(0.0315, 0.011),
	Vector2(0.0325, 0.034),
	Vector2(0.0315, 0.038),
	Vector2(0.028, 0.04),
	Vector2(0.024, 0.04),
	Vector2(0.0, 0.04),
]
const CUFF_FLATNESS := 0.76
const CUFF_SIDES := 28
const SCENE := """[gd_scene format=3]

[ext_resource type="ArrayMesh" path="res://%shand_glove.res" id="glove"]

[sub_resource type="StandardMaterial3D" id="cloth"]
albedo_color = Color(0.86, 0.88, 0.92, 1)
roughness = 0.65

[node name="Skeleton" type="Skeleton3D"]
editor_description = "A generated right hand, with Godot's humanoid bone names."
%s
[node name="Glove" type="MeshInstance3D" parent="."]
mesh = ExtResource("glove")
skeleton = NodePath("..")
surface_material_override/0 = SubResource("cloth")
"""

var _anatomy := Anatomy.new()


func _initialize() -> void:
	var folder := ProjectSettings.globalize_path("res://").path_join("../..").path_join(FOLDER)
	var glove := _make_glove()
	var errors: Array[Error] = [
		ResourceSaver.save(glove, folder + "hand_glove.res", ResourceSaver.FLAG_COMPRESS),
		ResourceSaver.save(_make_cuff(), folder + "hand_cuff.res", ResourceSaver.FLAG_COMPRESS),
	]
	var scene := FileAccess.open(folder + "hand_rig.tscn", FileAccess.WRITE)
	if scene == null or errors.max() != OK:
		printerr("Could not write to %s." % folder)
		quit(1)
		return
	scene.store_string(SCENE % [FOLDER, _describe_bones()])
	print("The glove has %d vertices." % glove.surface_get_array_len(0))
	quit()


func _make_glove() -> ArrayMesh:
	var net := SurfaceNet.new(_anatomy.distance, Anatomy.BOUNDS, CELL)
	var bones := PackedInt32Array()
	var weights := PackedFloat32Array()
	for shares in _weigh(net):
		var order := range(shares.size())
		order.sort_custom(func(a: int, b: int) -> bool: return shares[a] > shares[b])
		var total := shares[order[0]] + shares[order[1]] + shares[order[2]] + shares[order[3]]
		for bone: int in order.slice(0, 4):
			bones.append(bone if shares[bone] > 0.0 else 0)
			weights.append(shares[bone] / total)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = net.vertices
	arrays[Mesh.ARRAY_NORMAL] = net.normals
	arrays[Mesh.ARRAY_INDEX] = net.indices
	arrays[Mesh.ARRAY_BONES] = bones
	arrays[Mesh.ARRAY_WEIGHTS] = weights
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


# Weights spread along the skin, and not through the air, so that no finger drags its neighbour.
func _weigh(net: SurfaceNet) -> Array[PackedFloat32Array]:
	var weights: Array[PackedFloat32Array] = []
	for vertex in net.vertices:
		var shares := PackedFloat32Array()
		shares.resize(_anatomy.bones.size())
		shares[_anatomy.find_bone(vertex)] = 1.0
		weights.append(shares)
	for spread in WEIGHT_SPREADS:
		var before := weights
		weights = []
		for index in before.size():
			var shares := before[index].duplicate()
			for bone in shares.size():
				for other: int in net.neighbours[index]:
					shares[bone] += before[other][bone]
				shares[bone] /= net.neighbours[index].size() + 1.0
			weights.append(shares)
	return weights


func _make_cuff() -> ArrayMesh:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_bones([0, 0, 0, 0])
	surface.set_weights([1.0, 0.0, 0.0, 0.0])
	for ring in CUFF.size() - 1:
		for side in CUFF_SIDES:
			for corner: int in [0, 2, 1, 1, 2, 3]:
				var outline := CUFF[ring + (corner >> 1)]
				var angle := TAU * ((side + (corner & 1)) % CUFF_SIDES) / CUFF_SIDES
				var across := Vector2.from_angle(angle) * outline.x
				surface.add_vertex(
					Anatomy.WRIST + Vector3(across.x * CUFF_FLATNESS, across.y, outline.y)
				)
	surface.generate_normals()
	surface.index()
	return surface.commit()


func _describe_bones() -> String:
	var text := ""
	for index in _anatomy.bones.size():
		var bone := _anatomy.bones[index]
		var rest: Transform3D = bone.rest
		if bone.parent >= 0:
			rest = _anatomy.bones[bone.parent].rest.affine_inverse() * rest
		var values := {
			name = bone.name,
			parent = bone.parent,
			rest = rest,
			enabled = true,
			position = rest.origin,
			rotation = rest.basis.get_rotation_quaternion(),
			scale = Vector3.ONE,
		}
		for key: StringName in values:
			text += "bones/%d/%s = %s\n" % [index, key, var_to_str(values[key])]
	return text
