extends RefCounted
## The reference's list of classes.

const ApiClass := preload("../model/api_class.gd")
const Markdown := preload("markdown.gd")
const Page := preload("page.gd")

const FILE := "README.md"

const _INTRODUCTION := """# Class reference

These pages have the same text as the editor's help (**F1**). Project settings are in
[Hands and targets](../concepts/basics.md#project-settings).

- Alone, a game is its own server and controls every hand, so everything works in it.
- Code uses metres, seconds and radians. The inspector shows angles in degrees.
- A target is the parent of a component such as `ManipulationNode`. Signals pass targets.
- Methods declare a node argument as `Variant`, so that passing a freed node is safe."""


static func write(classes: Dictionary[String, ApiClass]) -> String:
	var sections := {"Nodes": [], "Resources": [], "Others": []}
	for owner: ApiClass in classes.values():
		var brief := Markdown.new(classes, owner.name, false).cell(owner.brief)
		var row := "| [%s](%s) | %s |" % [owner.name, Markdown.file_of(owner.name), brief]
		sections[_classify(owner, classes)].append(row)
	var blocks := [Page.NOTICE, _INTRODUCTION]
	for title: String in sections:
		blocks += ["## " + title, "\n".join(["| Class | Summary |", "|---|---|"] + sections[title])]
	return "\n\n".join(blocks) + "\n"


static func _classify(owner: ApiClass, classes: Dictionary[String, ApiClass]) -> String:
	if owner.base in classes:
		return _classify(classes[owner.base], classes)
	if ClassDB.is_parent_class(owner.base, &"Node"):
		return "Nodes"
	return "Resources" if ClassDB.is_parent_class(owner.base, &"Resource") else "Others"
