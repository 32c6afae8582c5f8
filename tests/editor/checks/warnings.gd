@tool
extends "checklist.gd"
## Makes and mends each mistake in an open scene, and reads the Scene dock's warnings.

## For the node under each of these, the words that name the fix.
const FIXES := {
	"Collider": "Give the parent a body or an area with a collision shape",
	"Profile": "maximum_hands of 1",
	"Grips": "Add a GripPoint",
	"Socket": "Correct socket_name",
	"Twice": "Remove one of them",
	"Stretched/Scale": "Resize the shape and the mesh",
	"Synced": "Remove the parent's position",
	"Tag": "such as Item.Spear",
	"Hand": "such as Item.Spear",
	"Usable": "such as Item.Spear",
	"Pawn/Hand": "Add an InteractionInventory",
}


func run() -> void:
	await open("res://faults.tscn")
	check("a sound scene has no warning", FIXES.keys().all(_is_clear))
	var taken: Array[Node] = [at("Collider/Shape"), at("Grips/Point"), at("Pawn/Inventory")]
	for node in taken:
		node.get_parent().remove_child(node)
	var rival := ManipulationNode.new()
	_add("Twice", rival)
	at("Twice").move_child(rival, 0)
	_set_mistakes(true)
	await until(func(): return not FIXES.keys().any(_is_clear))
	for path: String in FIXES:
		check("%s warns: %s" % [path, _warning(path).replace("\n", " ")], _names_fix(path))

	_add("Collider", taken[0])
	_add("Grips", taken[1])
	_add("Pawn", taken[2])
	rival.free()
	_set_mistakes(false)
	await until(func(): return FIXES.keys().all(_is_clear))
	for path: String in FIXES:
		check("the warning of %s goes once it is mended" % path, _is_clear(path))
	await close()


## Most of these tell the node with the warning nothing.
func _set_mistakes(wrong: bool) -> void:
	at("Profile/Node").profile.constraint = ManipulationProfile.CONSTRAINT_ROTARY
	at("Profile/Node").profile.maximum_hands = 2 if wrong else 1
	at("Grips/Node").profile.grip_selection = ManipulationProfile.GRIP_SELECTION_AUTHORED
	at("Socket").set_bone_name(0, "Renamed" if wrong else "Grip")
	at("Stretched").scale = Vector3(2, 1 if wrong else 2, 2)
	var replication: SceneReplicationConfig = at("Synced/Synchronizer").replication_config
	if wrong:
		replication.add_property(^".:position")
	else:
		replication.remove_property(^".:position")
	var tags := PackedStringArray(["Item..Spear" if wrong else "Item.Spear"])
	at("Tag/Node").tags = tags
	at("Usable/Node").tags = tags
	at("Hand/Node").blocked_tags = tags


func _add(parent: String, node: Node) -> void:
	at(parent).add_child(node)
	node.owner = root


func _is_clear(parent: String) -> bool:
	return _warning(parent).is_empty()


func _names_fix(parent: String) -> bool:
	# The tooltip is wrapped and indented.
	return FIXES[parent] in " ".join(_warning(parent).replace("\n", " ").split(" ", false))


func _warning(parent: String) -> String:
	var item := scene_dock().get_root()
	while item.get_metadata(0) != at(parent + "/Node").get_path():
		item = item.get_next_in_tree()
	for button in item.get_button_count(0):
		if "warning" in item.get_button_tooltip_text(0, button):
			return item.get_button_tooltip_text(0, button)
	return ""
