@tool
extends "checklist.gd"
## Checks the collider that "Make grabbable" gives each kind of mesh.

const Commands := preload(ADDON + "editor/setup/commands.gd")


func run() -> void:
	await open("res://model.tscn")
	var shape := _fit(SphereMesh.new(), Vector3.ONE * 2.0)
	check("a ball gets a sphere of its scaled size", shape is SphereShape3D and shape.radius == 1.0)
	shape = _fit(CapsuleMesh.new())
	check("a capsule gets a capsule", shape is CapsuleShape3D and shape.height == 2.0)
	shape = _fit(CylinderMesh.new())
	check("a cylinder gets a cylinder", shape is CylinderShape3D and shape.radius == 0.5)
	shape = _fit(QuadMesh.new())
	check("a sheet gets a thin box", shape is BoxShape3D and shape.size == Vector3(1, 1, 0.02))
	shape = _fit(BoxMesh.new(), Vector3(-1, 2, 3))
	check("a mirrored box gets a box", shape is BoxShape3D and shape.size == Vector3(1, 2, 3))
	shape = _fit(PrismMesh.new())
	check(
		"a prism gets its six corners", shape is ConvexPolygonShape3D and shape.points.size() == 6
	)
	shape = _fit(SphereMesh.new(), Vector3(0.1, 0.1, 4))
	var size := shape.get_debug_mesh().get_aabb().size / Vector3(0.1, 0.1, 4)
	check("a stretched ball gets a hull of few points", shape.points.size() <= 128)
	check("the hull is within 3% of its size", size.distance_to(Vector3.ONE) < 0.03)
	await close()


func _fit(mesh: Mesh, scale := Vector3.ONE) -> Shape3D:
	var visual := MeshInstance3D.new()
	visual.mesh = mesh
	visual.scale = scale
	root.add_child(visual, true)
	visual.owner = root
	Commands.make_grabbable([visual])
	return visual.get_node("../CollisionShape3D").shape
