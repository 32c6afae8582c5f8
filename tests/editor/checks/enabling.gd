@tool
extends "checklist.gd"
## Enables the addon's plugin as a user would, and checks what was saved.

## The project binds this action itself.
const USERS_ACTION := "interaction_throw"
const ADDED_ACTIONS: Array[String] = [
	"interaction_use",
	"interaction_use_held",
	"interaction_reload",
	"interaction_turn",
	"interaction_push",
	"interaction_pull",
	"interaction_next_slot",
	"interaction_slot_10",
]


func run() -> void:
	check("the extension is loaded", ClassDB.class_exists(&"InteractorNode"))

	var users_binding := var_to_str(_saved_action(USERS_ACTION))
	await set_plugin_enabled(true)
	check("the plugin is enabled", EditorInterface.is_plugin_enabled(PLUGIN))
	for action in ADDED_ACTIONS:
		check("enabling adds %s" % action, _is_bound(action))
	check(
		"enabling leaves an existing action alone",
		_is_bound(USERS_ACTION) and var_to_str(_saved_action(USERS_ACTION)) == users_binding
	)

	await set_plugin_enabled(false)
	ProjectSettings.set_setting("input/" + USERS_ACTION, null)
	ProjectSettings.save()
	await set_plugin_enabled(true)
	check("enabling again adds %s once it is missing" % USERS_ACTION, _is_bound(USERS_ACTION))


## Reads the file, since a setting that is only in memory would not reach the game.
func _saved_action(action: String) -> Dictionary:
	var settings := ConfigFile.new()
	settings.load("res://project.godot")
	return settings.get_value("input", action, {})


func _is_bound(action: String) -> bool:
	var events: Array = _saved_action(action).get("events", [])
	return not events.is_empty()
