@tool
extends "checklist.gd"
## Checks what "Make grabbable" and "Make usable" build, refuse and undo.

const Commands := preload(ADDON + "editor/setup/commands.gd")
const Kinds := preload(ADDON + "editor/setup/kinds.gd")

var _original: String


func run() -> void:
	await open("res://props.tscn")
	_original = save()
	await _check_bare_mesh()
	await _check_other_grabbables()
	await _check_usables()
	_check_refusals()
	await _check_dialog()
	await close()

	await open("res://inherited.tscn")
	_refuses(Commands.make_grabbable, "Part", "inherited scene")
	_refuses(Commands.make_grabbable, ".", "RigidBody3D as its root")
	await close()


func _check_bare_mesh() -> void:
	var crate: Node3D = at("Crate")
	var place := crate.global_transform
	await _choose("Make grabbable", crate)
	_find_dialog("Make grabbable").get_cancel_button().pressed.emit()
	await frames(3)
	check("cancelling the question changes nothing", save() == _original)
	await _choose("Make grabbable", crate)
	check("it asks what the node is", _find_dialog("Make grabbable").visible)
	_find_dialog("Make grabbable").get_ok_button().pressed.emit()
	await frames()
	var movement: int = at("CrateBody/ManipulationNode").profile.movement
	check("the first choice collides", movement == ManipulationProfile.MOVEMENT_PHYSICS)
	check(
		"a mesh gets a body, a collider and a ManipulationNode",
		_children("CrateBody") == ["Crate", "CollisionShape3D", "ManipulationNode"]
	)
	var body: RigidBody3D = at("CrateBody")
	check("the body takes the mesh's place in the tree", body.get_index() == 0)
	check("the mesh stays where it was", crate.global_transform.is_equal_approx(place))
	check("the body has no scale", body.scale.is_equal_approx(Vector3.ONE))
	check("the collider fits", at("CrateBody/CollisionShape3D").shape.size == Vector3(2, 1, 3))
	check("its setup is valid", at("CrateBody/ManipulationNode").validate_setup() == "")
	check("the mesh keeps its unique name", at("%Crate") == crate)
	check("the body is selected", EditorInterface.get_selection().get_selected_nodes() == [body])
	var made := save()
	for part: String in ["ManipulationNode", 'parent="CrateBody/Crate"', 'to="CrateBody/Crate"']:
		check("the saved scene has %s" % part, part in made)
	_refuses(Commands.make_grabbable, "CrateBody/Crate", "already grabbable")
	await _check_undo()
	await redo()
	check("redo brings it back exactly", save() == made)
	await _check_undo()


func _check_other_grabbables() -> void:
	var paths := ["Barrel", "Barrel/Mesh", "Tin/Mesh", "Block", "Model", "Door", "Crate"]
	var messages := Commands.make_grabbable(paths.map(at), Kinds.Kind.PLAIN)
	check(
		"a body gets a collider and one ManipulationNode",
		_children("Barrel") == ["Mesh", "CollisionShape3D", "ManipulationNode"]
	)
	check("a mesh stands for its body", _children("Tin") == ["Mesh", "Shape", "ManipulationNode"])
	check("an empty collision shape is filled", at("Tin/Shape").shape is BoxShape3D)
	check("a CSG shape gives up its own collision", not at("BlockBody/Block").use_collision)
	check("a CSG shape is fitted", at("BlockBody/CollisionShape3D").shape.size == Vector3.ONE)
	check("an instanced model is put in a body", at("ModelBody/Model/Part") != null)
	check("a collider is kept", _children("Door") == ["Mesh", "Shape", "ManipulationNode"])
	check("a static body comes with a note", messages.size() == 1 and "RigidBody3D" in messages[0])
	await _check_undo()


func _check_usables() -> void:
	await _choose("Make usable", at("Crate"))
	check(
		"a mesh gets a static body and an InteractableNode",
		_children("Crate") == ["Label", "StaticBody3D", "InteractableNode"]
	)
	check("its collider fits", at("Crate/StaticBody3D/CollisionShape3D").shape.size == Vector3.ONE)
	_refuses(Commands.make_usable, "Crate", "already usable")
	await _check_undo()

	check("no message is needed", Commands.make_usable([at("Door/Mesh"), at("Pillar")]).is_empty())
	check("a door is looked at in its middle", at("Door/InteractableNode").position.y == 1.0)
	check("a CSG shape gets its own collision", at("Pillar").use_collision)
	await _check_undo()


func _check_refusals() -> void:
	for command: Callable in [Commands.make_grabbable, Commands.make_usable]:
		_refuses(command, "Timer", "not a 3D node")
		_refuses(command, "Model/Part", "Open res://model.tscn")
		_refuses(command, "Empty", "no mesh")
		_refuses(command, "Block/Hole", "outermost")
	_refuses(Commands.make_grabbable, "Shelf", '"Loose"')
	_refuses(Commands.make_grabbable, "Fan", 'path in "Animations"')
	check("refusals change nothing", save() == _original)


func _check_dialog() -> void:
	await _choose("Make usable", at("Timer"))
	var dialog := _find_dialog("Make usable")
	check("the menu shows a refusal", dialog.visible and "not a 3D node" in dialog.dialog_text)
	dialog.get_ok_button().pressed.emit()
	await frames()
	check("OK leaves no dialog behind", not is_instance_valid(dialog))

	await _choose("Make grabbable", at("Timer"))
	dialog = _find_dialog("Make grabbable")
	check("a refusal needs no question", "not a 3D node" in dialog.dialog_text)
	dialog.get_ok_button().pressed.emit()
	await frames()

	await _choose("Make grabbable", at("Barrel"))
	dialog = _find_dialog("Make grabbable")
	for choice: CheckBox in find_controls("CheckBox", dialog):
		if choice.text == "A drawer":
			choice.button_pressed = true
	dialog.get_ok_button().pressed.emit()
	await frames()
	dialog = _find_dialog("Make grabbable")
	check("the answer counts, and its note follows", "slides 0.8 m" in dialog.dialog_text)
	dialog.get_ok_button().pressed.emit()
	await frames()
	await _check_undo()


func _find_dialog(title: String) -> AcceptDialog:
	var is_ours := func(dialog: AcceptDialog) -> bool: return dialog.title == title
	return find_controls("AcceptDialog", get_tree().root).filter(is_ours)[0]


func _choose(entry: String, node: Node) -> void:
	await select(node)
	var menu := open_context_menu()
	var index := find_entry(menu, entry)
	check("the menu has %s with an icon" % entry, index >= 0 and menu.get_item_icon(index) != null)
	menu.hide()
	menu.id_pressed.emit(menu.get_item_id(index))
	await frames()


func _refuses(command: Callable, path: String, words: String) -> void:
	var version := history().get_version()
	var messages: PackedStringArray = command.call([at(path)])
	var is_told := messages.size() == 1 and words in messages[0]
	check("%s is refused: %s" % [path, words], is_told and history().get_version() == version)


func _check_undo() -> void:
	await undo()
	check("one undo restores the scene exactly", save() == _original)


func _children(path: String) -> Array:
	return at(path).get_children().map(func(child: Node) -> String: return child.name)
