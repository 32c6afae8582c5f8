@tool
extends RefCounted
## Reads the steps of the tutorial: each is a fenced block, and the menu command before it.


## One line of a tree: [code]Name (Type)   Label: value; Label: value[/code].
class Row:
	var name: String
	## From the scene's root.
	var path: String
	var type: String
	var settings: Dictionary[String, String] = {}


class Step:
	## The node that is right-clicked, and the entry of its menu. Both may be empty.
	var subject: String
	var command: String
	## The editor's buttons that are pressed first.
	var buttons: Array
	var block: String

	func get_rows() -> Array[Row]:
		var pattern := RegEx.create_from_string(r"^(\W*)(\w+) \(([\w.]+)\) *(.*)$")
		var rows: Array[Row] = []
		var names := PackedStringArray()
		for line in block.split("\n", false):
			var parts := pattern.search(line).strings
			var row := Row.new()
			row.name = parts[2]
			row.type = parts[3]
			names.resize(parts[1].length() / "└─ ".length())
			names.append(row.name)
			row.path = "/".join(names.slice(1)) if names.size() > 1 else "."
			for setting in parts[4].split("; ", false):
				row.settings[setting.get_slice(": ", 0)] = setting.get_slice(": ", 1)
			rows.append(row)
		return rows


static func read(path: String) -> Array[Step]:
	var menu := RegEx.create_from_string(r"Right-click \*\*(\w+)\*\* and choose \*\*(.+?)\*\*")
	var press := RegEx.create_from_string(r"press \*\*(.+?)\*\*")
	var pieces := FileAccess.get_file_as_string(path).split("```")
	var steps: Array[Step] = []
	for index in range(1, pieces.size(), 2):
		var step := Step.new()
		step.block = pieces[index].split("\n", true, 1)[1]
		step.buttons = press.search_all(pieces[index - 1]).map(func(it): return it.strings[1])
		var found := menu.search(pieces[index - 1])
		if found:
			step.subject = found.strings[1]
			step.command = found.strings[2]
		steps.append(step)
	return steps
