@tool
extends "checklist.gd"
## Checks each kind of thing that "Make grabbable" can make.

const Commands := preload(ADDON + "editor/setup/commands.gd")
const Kinds := preload(ADDON + "editor/setup/kinds.gd")

var _original: String
var _messages: PackedStringArray


func run() -> void:
	await open("res://furniture.tscn")
	_original = save()
	await _check_doors()
	await _check_converted_door()
	await _check_drawer_and_tool()
	await _check_bodies()
	await close()


func _check_doors() -> void:
	var profile := _make("Leaf", Kinds.Kind.DOOR, "LeafBody")
	check("a door's origin is on an edge", _is_at("LeafBody", Vector3(-0.45, 1, -0.02)))
	check("its mesh has not moved", _is_at("LeafBody/Leaf", Vector3.UP))
	check("its collider is on the mesh", _is_at("LeafBody/CollisionShape3D", Vector3.UP))
	check("it turns upright", profile.constraint == 1 and profile.constraint_axis == Vector3.UP)
	check("it has mass", profile.movement == 1 and at("LeafBody").mass == 18.0)
	check("the scene has its own profile", "profiles/door" not in save())
	await _check_undo()

	_make("Hinged", Kinds.Kind.DOOR)
	check("an origin on an edge is kept", _is_at("Hinged", Vector3(4, 0, 0)))
	check("so is a mass that was set", at("Hinged").mass == 7.0)
	await _check_undo()


func _check_converted_door() -> void:
	_make("Gate", Kinds.Kind.DOOR)
	var gate := at("Gate")
	check("a static body becomes a rigid one", gate is RigidBody3D and gate.get_index() == 1)
	check("its origin moves to an edge", _is_at("Gate", Vector3(1.98, 1, 0.45)))
	check("its shape has not moved", _is_at("Gate/Shape", Vector3(2, 1, 0)))
	check("it keeps its layers and unique name", gate.collision_layer == 5 and at("%Gate") == gate)
	var made := save()
	for part: String in ['groups=["gates"]', '"Open"', 'from="Gate"', 'to="Gate"', 'parent="Gate"']:
		check("the saved scene still has %s" % part, part in made)
	await undo()
	await redo()
	check("redo brings it back exactly", save() == made)
	await _check_undo()


func _check_drawer_and_tool() -> void:
	var profile := _make("Drawer", Kinds.Kind.DRAWER, "DrawerBody")
	check("a drawer slides", profile.constraint == 2 and profile.constraint_axis == Vector3.BACK)
	check("by most of its length", is_equal_approx(profile.maximum_distance, 0.4))
	check("and the guess is told", "0.4 m along its +Z" in _messages[0])
	await _check_undo()

	profile = _make("Torch", Kinds.Kind.TOOL, "TorchBody")
	check("a tool is aligned", profile.alignment == ManipulationProfile.ALIGNMENT_ALIGN)
	check("its grip point reaches all of it", at("TorchBody/GripPoint").radius > 0.16)
	check("its holder can use it", at("TorchBody/InteractableNode").options[0].for_holder)
	await _check_undo()


func _check_bodies() -> void:
	var profile := _make("Safe", Kinds.Kind.HEAVY, "SafeBody")
	var hands: float = at("SafeBody").mass * 9.8 / profile.maximum_force
	check("something heavy takes two hands", hands > 1.0 and hands < 2.0)
	check("and is shared", profile.movement == 2 and profile.sharing == 2)
	check("a mesh's static body is put on no layer", at("SafeBody/Safe/Solid").collision_layer == 0)
	await _check_undo()

	_make("Rock", Kinds.Kind.PROP)
	check("a concave shape becomes a hull", at("Rock/Shape").shape is ConvexPolygonShape3D)
	await _check_undo()

	profile = _make("Statue", Kinds.Kind.PROP)
	check("a body that a property holds is kept", at("Hand").pawn == at("Statue"))
	check("it is held directly, with a note", profile.movement == 0 and "Physics" in _messages[0])
	await _check_undo()


func _make(path: String, kind: Kinds.Kind, item := path) -> ManipulationProfile:
	_messages = Commands.make_grabbable([at(path)], kind)
	var part: ManipulationNode = at(item + "/ManipulationNode")
	check("%s is set up validly %s" % [item, part.validate_setup()], part.validate_setup() == "")
	return part.profile


func _is_at(path: String, place: Vector3) -> bool:
	return at(path).global_position.distance_to(place) < 0.0001


func _check_undo() -> void:
	await undo()
	check("one undo restores the scene exactly", save() == _original)
