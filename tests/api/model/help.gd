extends RefCounted
## Reads the class reference XML that the editor's help is made from.
##
## A class's help maps each member's name to its text, and has the keys [constant BRIEF] and
## [constant DESCRIPTION] for its own.

const BRIEF := "<brief>"
const DESCRIPTION := "<description>"

const _MEMBER_TAGS := ["member", "method", "signal", "constant"]


## The help of every Rust class by its name, and of every script in [param folder] by its class name
## or else its path.
static func load_all(folder: String) -> Dictionary:
	var all := {}
	var texts: PackedStringArray = ClassDB.class_call_static(&"InteractionHelp", &"get_xml")
	for xml in texts + _document_scripts(folder):
		_parse(xml, all)
	return all


# Only the editor's own tool reads doc comments.
static func _document_scripts(folder: String) -> PackedStringArray:
	var scratch := DirAccess.create_temp("help%d" % OS.get_process_id())
	var project := ProjectSettings.globalize_path("res://")
	var target := scratch.get_current_dir()
	var command := ["--headless", "--path", project, "--doctool", target, "--gdscript-docs", folder]
	var output := []
	if OS.execute(OS.get_executable_path(), command, output, true) != 0:
		push_error("Godot could not read the scripts' help:\n%s" % "".join(output))
	var texts := PackedStringArray()
	for file in scratch.get_files():
		texts.append(FileAccess.get_file_as_string(target.path_join(file)))
	return texts


static func _parse(xml: String, all: Dictionary) -> void:
	var parser := XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var help := {}
	var key := ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT and parser.get_node_data().strip_edges():
			help[key] = parser.get_node_data().dedent().strip_edges()
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var tag := parser.get_node_name()
			var named := parser.get_named_attribute_value_safe("name")
			if tag == "class":
				all["res://" + named.remove_chars('"') if '"' in named else named] = help
			elif tag == "brief_description":
				key = BRIEF
			elif tag == "description" and key == BRIEF:
				key = DESCRIPTION
			elif tag in _MEMBER_TAGS:
				key = named
