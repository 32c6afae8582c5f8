extends RefCounted
## Writes down all that a game can depend on. Each line stands alone, so that a diff is readable.

const ApiMember := preload("model/api_member.gd")
const Catalog := preload("model/catalog.gd")
const Notation := preload("model/notation.gd")
const ReadyMade := preload("model/ready_made.gd")
const DefaultActions := preload("res://addons/interaction_system/input/internal/default_actions.gd")
const DesktopControls := preload("res://addons/interaction_system/scenes/parts/desktop_controls.gd")

const PATH := "res://api/snapshot.txt"
const HOW_TO_UPDATE := "godot --headless --path tests --script res://api/update_snapshot.gd"


static func describe() -> PackedStringArray:
	var classes := Catalog.load_classes()
	var lines := PackedStringArray(["# The public API. To update it: " + HOW_TO_UPDATE])
	for owner in classes.values():
		lines.append_array(["", "class %s extends %s" % [owner.name, owner.base]])
		for kind in ApiMember.KINDS:
			var members: Array = owner.list(kind)
			members.sort_custom(func(a, b): return a.name < b.name)
			lines.append_array(
				members.map(func(it): return "%s: %s" % [owner.name, it.declaration])
			)
	for part in [_settings(), _actions(), _profiles(classes), _scenes(classes)]:
		lines.append("")
		lines.append_array(part)
	return lines


static func _settings() -> Array:
	var lines := []
	for info in ProjectSettings.get_property_list():
		if info.name.begins_with("interaction_system/"):
			var default := Notation.of_value(ProjectSettings.property_get_revert(info.name))
			lines.append("setting %s: %s = %s" % [info.name, type_string(info.type), default])
	lines.sort()
	return lines


static func _actions() -> Array:
	InputMap.load_from_project_settings()
	DefaultActions.add_to_input_map()
	var controls := DesktopControls.new()
	controls._enter_tree()
	controls.free()
	var lines := []
	for action in InputMap.get_actions():
		if action.begins_with("interaction_"):
			var events := InputMap.action_get_events(action).map(_describe_event)
			lines.append("action %s: %s" % [action, ", ".join(events)])
	InputMap.load_from_project_settings()
	lines.sort()
	return lines


# InputEvent.as_text() is worded anew in most versions of Godot.
static func _describe_event(event: InputEvent) -> String:
	if event is InputEventKey:
		return "key " + OS.get_keycode_string(event.physical_keycode)
	if event is InputEventJoypadMotion:
		return "gamepad axis %d%s" % [event.axis, "+" if event.axis_value > 0.0 else "-"]
	var device := "mouse" if event is InputEventMouseButton else "gamepad"
	return "%s button %d" % [device, event.button_index]


static func _profiles(classes: Dictionary) -> Array:
	var lines := []
	for path in ReadyMade.list_profiles():
		var profile := load(path)
		var changes := []
		for member in classes.ManipulationProfile.list(ApiMember.PROPERTY):
			var value := Notation.of_value(profile.get(member.name))
			if value != member.value:
				changes.append("%s = %s" % [member.name, value])
		changes.sort()
		lines.append("profile %s: {%s}" % [path.get_file(), ", ".join(changes)])
	return lines


# Inherited scenes and scripts find these nodes by their paths.
static func _scenes(classes: Dictionary) -> Array:
	var lines := []
	for path in ReadyMade.list_scenes():
		var root: Node = load(path).instantiate()
		for node: Node in [root] + root.find_children("*"):
			var script: Script = node.get_script()
			var type := str(script.get_global_name()) if script else ""
			type = type if type else node.get_class()
			if node == root or type in classes:
				lines.append("scene %s: %s is %s" % [path.get_file(), root.get_path_to(node), type])
		root.free()
	return lines
