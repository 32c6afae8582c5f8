extends RefCounted
# Whether a controller has an action. Not part of the public API.

# Those of the default action map. Outside OpenXR, a tracker lacks them until they are first used.
const _DEFAULT_ACTIONS: Array[StringName] = [
	&"ax_button",
	&"ax_touch",
	&"by_button",
	&"by_touch",
	&"grip",
	&"grip_click",
	&"grip_force",
	&"menu_button",
	&"primary_click",
	&"primary_touch",
	&"secondary_click",
	&"secondary_touch",
	&"select_button",
	&"trigger",
	&"trigger_click",
	&"trigger_touch",
]
const _MAP_SETTING := "xr/openxr/default_action_map"
const _MISSING := (
	'%s: %s is "%s", but the controller has no such action, so that button does nothing.'
	+ " Add it to the OpenXR action map, or name one that is there."
)


static func is_default(action: StringName) -> bool:
	return action in _DEFAULT_ACTIONS


# Returns whether it has warned. The controller must be tracked.
static func warn_if_missing(input: Node, property: String, controller: XRController3D) -> bool:
	var action: StringName = input.get(property)
	if action.is_empty() or controller.get_input(action) != null:
		return false
	var mapped := _list_mapped()
	if action in (mapped if mapped else _DEFAULT_ACTIONS):
		return false
	push_warning(_MISSING % [input.get_path(), property, action])
	return true


# By name, since an engine that is built without OpenXR does not know its classes.
static func _list_mapped() -> Array[StringName]:
	var actions: Array[StringName] = []
	var path: String = ProjectSettings.get_setting(_MAP_SETTING, "")
	if not ClassDB.class_exists(&"OpenXRActionMap") or not ResourceLoader.exists(path):
		return actions
	var map := load(path)
	for action_set: Resource in map.get(&"action_sets") if map and &"action_sets" in map else []:
		for action: Resource in action_set.get(&"actions"):
			actions.append(StringName(action.resource_name))
	return actions
