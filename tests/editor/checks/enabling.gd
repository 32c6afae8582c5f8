@tool
extends "checklist.gd"
## Enables the addon's plugin as a user would, and checks what was saved.

const PLUGIN := "res://addons/interaction_system/plugin.cfg"
## The project binds this action itself.
const USERS_ACTION := "interaction_throw"
const ADDED_ACTIONS: Array[String] = [
	"interaction_use",
	"interaction_use_held",
	"interaction_turn",
	"interaction_push",
	"interaction_pull",
]


func run() -> void:
	check("the extension is loaded", ClassDB.class_exists(&"InteractorNode"))

	var users_binding := var_to_str(_saved_action(USERS_ACTION))
	await _set_enabled(true)
	check("the plugin is enabled", EditorInterface.is_plugin_enabled(PLUGIN))
	for action in ADDED_ACTIONS:
		check("enabling adds %s" % action, _is_bound(action))
	check(
		"enabling leaves an existing action alone",
		_is_bound(USERS_ACTION) and var_to_str(_saved_action(USERS_ACTION)) == users_binding
	)

	await _set_enabled(false)
	ProjectSettings.set_setting("input/" + USERS_ACTION, null)
	ProjectSettings.save()
	await _set_enabled(true)
	check("enabling again adds %s once it is missing" % USERS_ACTION, _is_bound(USERS_ACTION))


func _set_enabled(enabled: bool) -> void:
	EditorInterface.set_plugin_enabled(PLUGIN, enabled)
	await get_tree().process_frame


## Reads the file, since a setting that is only in memory would not reach the game.
func _saved_action(action: String) -> Dictionary:
	var settings := ConfigFile.new()
	settings.load("res://project.godot")
	return settings.get_value("input", action, {})


func _is_bound(action: String) -> bool:
	var events: Array = _saved_action(action).get("events", [])
	return not events.is_empty()
