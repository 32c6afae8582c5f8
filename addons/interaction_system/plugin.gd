@tool
extends EditorPlugin

const _DEFAULT_ACTIONS := preload("input/internal/default_actions.gd")


# Not _enter_tree, which runs at every editor start and would bring back actions a user has deleted.
func _enable_plugin() -> void:
	if not _DEFAULT_ACTIONS.add_to_project_settings():
		return
	var error := ProjectSettings.save()
	if error != OK:
		push_error("Interaction System could not save its input actions: %s." % error_string(error))
