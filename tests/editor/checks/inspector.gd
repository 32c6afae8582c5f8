@tool
extends "checklist.gd"
## Checks that the inspector shows a field only while it applies, and that it is saved regardless.

## The class, a field, a value for it, and the property and value that make it apply or not.
const RULES := [
	["InteractorNode", "near_radius", 0.3, "search_mode", 1, 0],
	["InteractorNode", "interaction_angle", 1.0, "search_mode", 2, 0],
	["InteractorNode", "trace_radius", 0.1, "search_mode", 0, 2],
	[
		"ManipulationNode",
		"owner_prediction_tolerance",
		0.7,
		"predict_physics_for_owner",
		true,
		false
	],
	["ManipulationProfile", "maximum_force", 50.0, "movement", 1, 0],
	["ManipulationProfile", "maximum_angle", 1.0, "constraint", 1, 2],
	["ManipulationProfile", "maximum_distance", 1.0, "constraint", 2, 1],
	["ManipulationProfile", "allow_throw", false, "constraint", 0, 1],
	["ManipulationProfile", "maximum_scale", 2.0, "allow_scaling", true, false],
	["ManipulationProfile", "physics_disable_delay", 2.0, "post_throw_behavior", 1, 0],
	["GripPoint", "socket_name", &"Grip", "source", 1, 0],
	["InteractionOption", "act_while_moving", true, "approach_point", ^"Seat", ^""],
	["SpearNode", "alignment_stiffness", 2.0, "align_to_velocity", true, false],
	["ImpactNode", "damage_per_impulse", 2.0, "apply_impact_damage", true, false],
]


func run() -> void:
	for rule: Array in RULES:
		await _check_rule.callv(rule)
	await _check_field_follows_search()
	for type: String in list_native_classes():
		var bare := ClassDB.class_get_property_list(type, true).filter(_lacks_range)
		check("each number of %s has a range %s" % [type, bare], bare.is_empty())


func _check_rule(
	type: String, field: String, value: Variant, switch: String, on: Variant, off: Variant
) -> void:
	var object: Object = ClassDB.instantiate(type)
	object.set(field, value)
	object.set(switch, on)
	EditorInterface.inspect_object(object, "", true)
	await check_soon("%s.%s is shown when it applies" % [type, field], _is_shown.bind(field))
	object.set(switch, off)
	await check_soon("it is hidden when it does not", func(): return not _is_shown(field))
	check("it is saved while hidden", _reload(object, field) == value)
	EditorInterface.inspect_object(null)
	if object is Node:
		object.free()


func _check_field_follows_search() -> void:
	var hand := InteractorNode.new()
	hand.search_mode = InteractorNode.SEARCH_NEAR
	EditorInterface.inspect_object(hand, "", true)
	await until(_is_shown.bind("distance_grab"))
	check("a near hand has no ray's radius", not _is_shown("trace_radius"))
	hand.distance_grab = true
	await check_soon("a distance grab brings it back", _is_shown.bind("trace_radius"))
	EditorInterface.inspect_object(null)
	hand.free()


func _is_shown(field: String) -> bool:
	var editors := find_controls("EditorProperty", EditorInterface.get_inspector())
	return editors.any(func(editor: Node) -> bool: return editor.get_edited_property() == field)


func _reload(object: Object, field: String) -> Variant:
	var saved := object
	if object is Node:
		object.name = "Hidden"
		saved = PackedScene.new()
		saved.pack(object)
	var path := "res://hidden.%s" % ("tscn" if object is Node else "tres")
	ResourceSaver.save(saved, path)
	var loaded := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	if loaded is not PackedScene:
		return loaded.get(field)
	var node: Node = loaded.instantiate()
	var value: Variant = node.get(field)
	node.free()
	return value


func _lacks_range(property: Dictionary) -> bool:
	var is_shown: bool = property.usage & PROPERTY_USAGE_EDITOR
	return is_shown and property.type == TYPE_FLOAT and property.hint != PROPERTY_HINT_RANGE
