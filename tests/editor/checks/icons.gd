@tool
extends "checklist.gd"
## Checks that the editor shows each class with its own icon, in the colours of its theme.

## Those that the editor swaps for darker ones in a light theme.
const THEMED_COLORS: Array[String] = ["#fc7f7f", "#e0e0e0", "#ffca5f"]


func run() -> void:
	await open("res://gallery.tscn")
	var shown := {}
	var item := scene_dock().get_root()
	while item != null:
		shown[get_node(item.get_metadata(0)).get_class()] = item.get_icon(0).resource_path
		item = item.get_next_in_tree()
	for type: String in ["InteractorNode", "ManipulationNode", "GripPoint", "Dock", "Bow"]:
		check("the Scene dock shows the icon of %s" % type, shown[type] == _icon_of(type))
	await close()

	var extension := ConfigFile.new()
	extension.load(ADDON + "interaction_system.gdextension")
	var pusher := ADDON + str(extension.get_value("icons", "InteractionPusher", ""))
	check("InteractionPusher names its icon", pusher == _icon_of("InteractionPusher"))
	for script in ProjectSettings.get_global_class_list():
		check("%s names its icon" % script.class, script.icon == _icon_of(script.class))

	var color := RegEx.create_from_string("#[0-9a-fA-F]{3,8}")
	var unthemed := []
	for file in DirAccess.get_files_at(ADDON + "icons"):
		var text := FileAccess.get_file_as_string(ADDON + "icons/" + file)
		var is_themed := "editor/convert_colors_with_editor_theme=true" in text
		if file.ends_with(".svg"):
			is_themed = color.search_all(text).all(
				func(hit): return hit.get_string() in THEMED_COLORS
			)
		if not is_themed:
			unthemed.append(file)
	check("every icon follows the theme %s" % [unthemed], unthemed.is_empty())


func _icon_of(type: String) -> String:
	return ADDON + "icons/%s.svg" % type.to_snake_case()
