extends RefCounted
## Finds the addon's public classes, in ClassDB and among the global script classes.

const ApiClass := preload("api_class.gd")
const ApiMember := preload("api_member.gd")
const Help := preload("help.gd")
const Members := preload("members.gd")

const ADDON := "res://addons/interaction_system"
## Marked [code]internal[/code] in Rust, which a script cannot ask ClassDB about.
const INTERNAL: Array[String] = [
	"InteractionErrorWatch",
	"InteractionHelp",
	"InteractionHub",
	"InteractionKeeper",
	"InteractionPerimeter",
	"InteractionWatcher",
]

# Plain data, and slow to get.
static var _help := {}


## Every public class with its help, by name and in that order.
static func load_classes() -> Dictionary[String, ApiClass]:
	if _help.is_empty():
		_help = Help.load_all(ADDON)
	var classes: Dictionary[String, ApiClass] = {}
	for found in _find_rust_classes() + _find_script_classes():
		classes[found.name] = found
	classes.sort()
	return classes


static func _find_rust_classes() -> Array[ApiClass]:
	var extension := ConfigFile.new()
	extension.load(ADDON.path_join("interaction_system.gdextension"))
	var classes: Array[ApiClass] = []
	for name in ClassDB.get_class_list():
		var origin := ClassDB.class_get_api_type(name)
		if name in INTERNAL or origin not in [ClassDB.API_EXTENSION, ClassDB.API_EDITOR_EXTENSION]:
			continue
		var found := ApiClass.new()
		found.name = name
		found.base = ClassDB.get_parent_class(name)
		var icon: String = extension.get_value("icons", name, "")
		found.icon_path = ADDON.path_join(icon) if icon and icon.is_relative_path() else icon
		found.members = Members.of_rust_class(found)
		_add_help(found, _help.get(name, {}))
		classes.append(found)
	return classes


static func _find_script_classes() -> Array[ApiClass]:
	var classes: Array[ApiClass] = []
	for entry in ProjectSettings.get_global_class_list():
		if not entry.path.begins_with(ADDON + "/"):
			continue
		var script: Script = load(entry.path)
		classes.append(_describe_script(script, entry.class, entry.icon))
		var constants := script.get_script_constant_map()
		for name: String in constants:
			if constants[name] is Script and not name.begins_with("_"):
				classes.append(_describe_script(constants[name], "%s.%s" % [entry.class, name], ""))
	return classes


static func _describe_script(script: Script, name: String, icon_path: String) -> ApiClass:
	var found := ApiClass.new()
	var parent := script.get_base_script()
	found.name = name
	found.base = parent.get_global_name() if parent else script.get_instance_base_type()
	found.script_path = script.resource_path
	found.icon_path = icon_path
	var help: Dictionary = _help.get(found.script_path if found.is_inner() else name, {})
	# As in the editor, a method with an underscore is public only if it has help: it is a virtual.
	var is_public := func(member): return not member.name.begins_with("_") or member.name in help
	found.members = Members.of_script_class(found).filter(is_public)
	_add_help(found, help)
	return found


static func _add_help(found: ApiClass, help: Dictionary) -> void:
	found.brief = help.get(Help.BRIEF, "")
	found.description = help.get(Help.DESCRIPTION, "")
	for member in found.members:
		member.help = help.get(member.name, "")
	for name: String in help:
		if name not in [Help.BRIEF, Help.DESCRIPTION] and not found.find(name):
			found.stray_help.append(name)
