extends RefCounted
## One page of [code]docs/recipes/[/code], which builds the nodes that its trees show.
##
## [code]recipe_case.gd[/code] describes the notation. Whatever cannot be read is an error that
## names the page and the line, and so fails the test.

const Values := preload("recipe_values.gd")

const ADDON := "res://addons/interaction_system/"
const ADDON_FOLDERS: Array[String] = ["profiles", "scenes", "scenes/parts", "ui"]
const FENCE := "```"
## The columns that one level of a tree takes.
const INDENT := 3

## By their source. The engine never frees a script that it compiled, so each is compiled once.
static var _scripts: Dictionary[String, GDScript] = {}

var title: String
## Texts to replace in the page's scripts before they are compiled.
var substitutions := {}

## Each has the [code]lines[/code] of a block, and the [code]number[/code] of the first.
var _trees: Array[Dictionary] = []
var _sources: Dictionary[String, String] = {}
var _line_number := 0
var _row := RegEx.create_from_string(r"^([│├└─ ]*)(.*?)(?: {2,}(.*))?$")
var _label := RegEx.create_from_string(r"^([\w/%]+)(?: \(([\w.]+)\))?$")
var _setting := RegEx.create_from_string(r"^([\w/]+)(?:\[(\d+)\])? = (.+)$")
var _file_comment := RegEx.create_from_string(r"^# (\w+\.(?:gd|tscn))$")


static func get_folder() -> String:
	var manual := OS.get_environment("INTERACTION_MANUAL")
	if manual.is_empty():
		manual = ProjectSettings.globalize_path("res://").path_join("../docs")
	return manual.path_join("recipes")


func _init(page_name: String) -> void:
	title = page_name + ".md"
	var text := FileAccess.get_file_as_string(get_folder().path_join(title))
	if text.is_empty():
		complain("There is no such page in %s." % get_folder())
	var language := ""
	var block := PackedStringArray()
	for line in text.replace("\r", "").split("\n"):
		_line_number += 1
		if not line.begins_with(FENCE):
			block.append(line)
			continue
		if language == "text":
			_trees.append({lines = block, number = _line_number - block.size()})
		elif language == "gdscript":
			_keep_source(block)
		language = line.trim_prefix(FENCE)
		block = PackedStringArray()


func complain(what: String) -> void:
	push_error("recipes/%s, line %d: %s" % [title, _line_number, what])


func get_tree_count() -> int:
	return _trees.size()


## A new [Node3D] that holds the roots of the tree with this [param index] on the page.
func build(index := 0) -> Node3D:
	var holder := Node3D.new()
	holder.name = "Recipe"
	if index >= _trees.size():
		complain("The page has no tree number %d." % index)
		return holder
	var rows := _add_nodes(_trees[index], holder)
	# A script's exports, and the nodes that settings name, must all be there first.
	for is_script_pass: bool in [true, false]:
		for row in rows:
			_apply_row(row, holder, is_script_pass)
	return holder


## The block that begins with the comment [code]# file_name[/code], compiled.
func get_script_named(file_name: String) -> GDScript:
	if file_name not in _sources:
		complain("No gdscript block begins with '# %s'." % file_name)
		return null
	var source := _sources[file_name]
	for text: String in substitutions:
		source = source.replace(text, substitutions[text])
	if source not in _scripts:
		_scripts[source] = GDScript.new()
		_scripts[source].source_code = source
		_scripts[source].reload()
	if not _scripts[source].can_instantiate():
		complain("%s does not compile." % file_name)
	return _scripts[source]


## The tree that begins with the comment [code]# file_name[/code], or else the addon's scene.
func get_scene_named(file_name: String) -> PackedScene:
	for index in _trees.size():
		if _trees[index].lines[0] == "# " + file_name:
			var line_number := _line_number
			var holder := build(index)
			var scene := PackedScene.new()
			scene.pack(holder.get_child(0))
			holder.free()
			_line_number = line_number
			return scene
	return load_from_addon(file_name)


func load_from_addon(file_name: String) -> Resource:
	for folder in ADDON_FOLDERS:
		var path := ADDON.path_join(folder).path_join(file_name)
		if ResourceLoader.exists(path):
			return load(path)
	complain("The addon has no file %s." % file_name)
	return null


## A new object of an engine class, an addon class or one of the page's scripts.
func create(kind: String) -> Object:
	if kind.ends_with(".gd"):
		var script := get_script_named(kind)
		return script.new() if script else null
	if ClassDB.class_exists(kind) and ClassDB.can_instantiate(kind):
		return ClassDB.instantiate(kind)
	for entry in ProjectSettings.get_global_class_list():
		if entry["class"] == kind and entry.path.begins_with(ADDON):
			return load(entry.path).new()
	complain("There is no class %s." % kind)
	return null


func _keep_source(block: PackedStringArray) -> void:
	var named := _file_comment.search(block[0])
	if named:
		var file_name := named.get_string(1)
		_sources[file_name] = _sources.get(file_name, "") + "\n".join(block) + "\n"


## Makes the nodes. Returns a row for each, with the node and its lines of settings.
func _add_nodes(tree: Dictionary, holder: Node) -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	var ancestors: Array[Node] = [holder]
	var made: Array[Node] = []
	for offset: int in tree.lines.size():
		_line_number = tree.number + offset
		var line := Values.without_comment(tree.lines[offset])
		var parts := _row.search(line)
		var branch := parts.get_string(1)
		if branch == line:
			continue
		var column := branch.length()
		if branch.is_empty() or "─" in branch:
			var depth := floori(float(column) / INDENT)
			if column % INDENT != 0 or depth >= ancestors.size():
				complain("Each level of a tree is indented by %d columns." % INDENT)
				return []
			ancestors.resize(depth + 1)
			var node := _add_node(parts.get_string(2), ancestors, made)
			if node == null:
				return []
			ancestors.append(node)
			rows.append({node = node, lines = []})
			column = parts.get_start(3)
		if column >= 0:
			rows[-1].lines.append(
				{column = column, text = line.substr(column), number = _line_number}
			)
	return rows


func _add_node(label: String, ancestors: Array[Node], made: Array[Node]) -> Node:
	var parts := _label.search(label)
	if parts == null:
		complain("Cannot read '%s' as Name (Class). Two spaces go before the settings." % label)
		return null
	var parent := ancestors[-1]
	var node_name := parts.get_string(1).trim_prefix("%")
	var kind := parts.get_string(2)
	var node := parent.get_node_or_null(node_name)
	if kind.is_empty() and node and node not in made:
		return node
	if kind.ends_with(".tscn"):
		var scene := get_scene_named(kind)
		node = scene.instantiate() if scene else null
	else:
		node = create(kind if kind else node_name)
	if node:
		node.name = node_name
		parent.add_child(node, true)
		# A root has an owner too, as in a level. Clients free only such targets with the server.
		node.owner = ancestors[1] if ancestors.size() > 1 else ancestors[0]
		node.unique_name_in_owner = label.begins_with("%")
		made.append(node)
	return node


func _apply_row(row: Dictionary, holder: Node, is_script_pass: bool) -> void:
	var values := Values.new(self, holder, row.node)
	# For each column that is open: the object that a line in it sets.
	var scopes := []
	var opened := Callable()
	for line: Dictionary in row.lines:
		_line_number = line.number
		while scopes.size() > 1 and line.column < scopes[-1].column:
			scopes.pop_back()
		if scopes.is_empty():
			scopes.append({column = line.column, object = row.node})
		elif line.column > scopes[-1].column:
			var resource: Resource = opened.call() if opened.is_valid() else null
			scopes.append({column = line.column, object = resource})
		for text in Values.split(line.text):
			var is_script := text.begins_with("script = ") and scopes.size() == 1
			if is_script and is_script_pass:
				row.node.set_script(get_script_named(text.trim_prefix("script = ")))
			elif not is_script and not is_script_pass:
				opened = _apply(text, scopes[-1].object, values)


## Returns a function that gives the resource which was set, for indented lines to change.
func _apply(text: String, object: Object, values: Values) -> Callable:
	var parts := _setting.search(text)
	if parts == null or object == null:
		complain("'%s' is not 'property = value', or is indented under no resource." % text)
		return Callable()
	var property := parts.get_string(1)
	if property == "groups" and object is Node:
		for group: String in values.read_plain(parts.get_string(3)):
			object.add_to_group(group, true)
		return Callable()
	var found := object.get_property_list().filter(func(info): return info.name == property)
	if found.is_empty():
		complain("%s has no property %s." % [object.get_class(), property])
		return Callable()
	var index := int(parts.get_string(2)) if parts.get_string(2) else -1
	var info: Dictionary = found[-1] if index < 0 else {type = TYPE_OBJECT, name = property}
	var value: Variant = values.read(parts.get_string(3), object, info)
	_store(object, property, index, value)
	if value is not Resource:
		return Callable()
	return func() -> Resource:
		# As "Make Unique" does in the inspector.
		var own: Resource = value.duplicate() if value.resource_path else value
		_store(object, property, index, own)
		return own


func _store(object: Object, property: String, index: int, value: Variant) -> void:
	if value == null:
		return
	if index >= 0:
		var list: Array = object.get(property).duplicate()
		list.resize(maxi(list.size(), index + 1))
		list[index] = value
		value = list
	object.set(property, value)
	if value is Object and object.get(property) != value:
		complain("%s does not take a %s." % [property, value.get_class()])
