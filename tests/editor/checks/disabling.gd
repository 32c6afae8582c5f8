@tool
extends "checklist.gd"
## Disables the plugin with a scene open, checks what is left, and enables it again.

const Commands := preload(ADDON + "editor/setup/commands.gd")


func run() -> void:
	await open("res://gallery.tscn")
	Commands.make_usable([at("Axe")])
	await select(at("Dock"))
	check("a dock has a gizmo", gizmo_of(at("Dock")) != null)
	check("View > Gizmos lists it", _is_listed("Dock"))
	ProjectSettings.get_setting("input/interaction_push").deadzone = 0.1
	ProjectSettings.get_setting("input/interaction_use").events[0].physical_keycode = KEY_G
	ProjectSettings.get_setting("input/interaction_turn").events.pop_back()
	ProjectSettings.save()
	# The events are now as after a restart of the editor.
	var pull: Dictionary = _read_settings().get_value("input", "interaction_pull")
	ProjectSettings.set_setting("input/interaction_pull", pull)

	await set_plugin_enabled(false)
	check("no gizmo is left", not root.find_children("*", "Node3D").any(gizmo_of))
	check("View > Gizmos no longer lists it", not _is_listed("Dock"))
	check("the menu has lost its entries", not _has_entry())
	var settings := _read_settings()
	var actions := Array(settings.get_section_keys("input"))
	actions.sort()
	check(
		"only the actions that the user changed are left %s" % [actions],
		actions == ["interaction_push", "interaction_turn", "interaction_use"]
	)
	for section in settings.get_sections():
		if section != "input":
			var left := str(section, Array(settings.get_section_keys(section)))
			check("nothing of it is in %s" % left, "interaction" not in left)
	await undo()
	check("what it did can still be undone", at("Axe/InteractableNode") == null)

	await select(at("Dock"))
	await set_plugin_enabled(true)
	check("enabling gives an open scene its gizmos", gizmo_of(at("Dock")) != null)
	check("enabling brings the menu back", _has_entry())
	await close()


func _read_settings() -> ConfigFile:
	var settings := ConfigFile.new()
	settings.load("res://project.godot")
	return settings


func _is_listed(gizmo: String) -> bool:
	var menus := find_controls("PopupMenu", find_controls("Node3DEditor")[0])
	return menus.any(func(menu: PopupMenu) -> bool: return find_entry(menu, gizmo) >= 0)


func _has_entry() -> bool:
	var menu := open_context_menu()
	menu.hide()
	return find_entry(menu, "Make grabbable") >= 0
