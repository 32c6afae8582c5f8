@tool
extends EditorPlugin
## Follows the tutorial in the editor, on the project's first start, and quits.
##
## It takes every node, value and script from the page: a tree is added to the scene, or compared
## with it if it follows a menu command.

const Checks := preload("../checks.gd")
const Page := preload("page.gd")
const Inspector := preload("inspector.gd")

const ADDON := "res://addons/interaction_system/"
const SCENE := "res://main.tscn"

var _checks := Checks.new()
var _root: Node


# Not an await in _ready: finding a new extension makes Godot reload every script, which ends those.
func _process(_delta: float) -> void:
	var files := EditorInterface.get_resource_filesystem()
	if not files.is_scanning() and files.get_filesystem().get_subdir_count() > 0:
		set_process(false)
		_run()


func _run() -> void:
	await get_tree().create_timer(0.5).timeout
	await _enable_the_addon()
	for step in Page.read("res://reader/tutorial.md"):
		await _follow(step)
	# With no thumbnail, which cannot be drawn headless.
	EditorInterface.save_scene_as(SCENE, false)
	ProjectSettings.set_setting("application/run/main_scene", SCENE)
	# Without this plugin, or the export would run it again.
	ProjectSettings.set_setting("editor_plugins/enabled", PackedStringArray([ADDON + "plugin.cfg"]))
	_checks.check("the settings are saved", ProjectSettings.save() == OK)
	get_tree().quit(_checks.close())


func _enable_the_addon() -> void:
	_checks.check("the library loads with no restart", ClassDB.class_exists(&"ManipulationNode"))
	for file in ["LICENSE", "THIRD-PARTY-NOTICES.txt"]:
		_checks.check("the zip has " + file, FileAccess.file_exists(ADDON + file))
	EditorInterface.set_plugin_enabled("interaction_system", true)
	await get_tree().process_frame
	_checks.check("the plugin is enabled", EditorInterface.is_plugin_enabled("interaction_system"))


func _follow(step: Page.Step) -> void:
	for text in step.buttons:
		_press(text)
	if step.command.is_empty():
		for row in step.get_rows():
			await _add(row)
		return
	var node := _root.find_child(step.subject)
	if step.command == "Attach Script":
		_attach(node, step.block)
		return
	var commands: Script = load(ADDON + "editor/setup/commands.gd")
	var complaints: PackedStringArray = commands.call(step.command.to_snake_case(), [node])
	await get_tree().process_frame
	_checks.check("%s has no complaint %s" % [step.command, complaints], complaints.is_empty())
	_compare(step.get_rows())


func _press(text: String) -> void:
	var buttons := EditorInterface.get_base_control().find_children("*", "Button", true, false)
	buttons = buttons.filter(func(button): return button.text == text)
	var count := _root.get_child_count()
	for button: Button in buttons:
		button.pressed.emit()
	_checks.check("%s adds a node" % text, _root.get_child_count() == count + 1)


func _add(row: Page.Row) -> void:
	if row.path == ".":
		if not _root:
			await _open_new_scene(row)
		return
	var node := _root.get_node(row.path) if _root.has_node(row.path) else _create(row)
	for label in row.settings:
		var is_set := Inspector.enter(node, label, row.settings[label])
		_checks.check("%s has a field %s" % [row.name, label], is_set)


func _create(row: Page.Row) -> Node:
	var node: Node
	if row.type.ends_with(".tscn"):
		node = load(ADDON + "scenes/" + row.type).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	else:
		node = ClassDB.instantiate(row.type)
	node.name = row.name
	_root.get_node("./" + row.path.get_base_dir()).add_child(node)
	node.owner = _root
	return node


func _open_new_scene(row: Page.Row) -> void:
	var node: Node = ClassDB.instantiate(row.type)
	node.name = row.name
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	ResourceSaver.save(scene, SCENE)
	EditorInterface.open_scene_from_path(SCENE)
	while not EditorInterface.get_edited_scene_root():
		await get_tree().process_frame
	_root = EditorInterface.get_edited_scene_root()


func _attach(node: Node, source: String) -> void:
	var path := "res://%s.gd" % node.name.to_snake_case()
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_string(source)
	file.close()
	EditorInterface.get_resource_filesystem().update_file(path)
	node.set_script(load(path))


# The page shows one branch, whole.
func _compare(rows: Array[Page.Row]) -> void:
	var shown := rows.slice(1).map(func(row): return "%s (%s)" % [row.path, row.type])
	var branch := _root.get_node(rows[1].path)
	var nodes: Array = [branch] + branch.find_children("*")
	var actual := nodes.map(
		func(node): return "%s (%s)" % [_root.get_path_to(node), node.get_class()]
	)
	_checks.check("the page shows %s" % ", ".join(actual), actual == shown)
