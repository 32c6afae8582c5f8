extends RefCounted
## Turns the help of one class from BBCode into Markdown.

const ApiClass := preload("../model/api_class.gd")
const ApiMember := preload("../model/api_member.gd")
const Link := preload("../model/link.gd")
const Markup := preload("../model/markup.gd")

const _ENGINE_PAGE := "https://docs.godotengine.org/en/4.6/classes/class_%s.html"
const _STYLES := {"br": "\n", "b": "**", "/b": "**", "i": "*", "/i": "*"}
const _SPECIAL := "\\*_<|`"

var _classes: Dictionary[String, ApiClass]
var _context: String
var _is_on_own_page: bool


func _init(classes: Dictionary[String, ApiClass], context: String, is_on_own_page := true) -> void:
	_is_on_own_page = is_on_own_page
	_classes = classes
	_context = context


static func file_of(class_title: String) -> String:
	return class_title + ".md"


## A method's or a signal's is the one that its heading gets by itself.
static func anchor_of(kind: String, name: String) -> String:
	return ("enum-" if kind == ApiMember.ENUM else "") + name.to_lower()


func paragraphs(help: String) -> String:
	var text := ""
	for piece in Markup.split(help):
		text += _convert(piece[0], piece[1])
	return RegEx.create_from_string(r" *\n\s*\n *").sub(text, "\n\n", true).strip_edges()


## For a table's cell, which is one line.
func cell(help: String) -> String:
	return paragraphs(help).replace("\n\n", "<br><br>").replace("\n", " ")


## A type such as [code]Array[GripPoint][/code], with a link if the class is the addon's.
func type(name: String) -> String:
	var inner := name.trim_prefix("Array[").trim_suffix("]")
	return "[`%s`](%s)" % [name, file_of(inner)] if inner in _classes else "`%s`" % name


func _convert(kind: Markup.Kind, text: String) -> String:
	match kind:
		Markup.Kind.CODE, Markup.Kind.PARAMETER:
			return "`%s`" % text
		Markup.Kind.CODE_BLOCK:
			return "\n\n```gdscript\n%s\n```\n\n" % text.dedent().strip_edges()
		Markup.Kind.STYLE:
			return _STYLES[text]
		Markup.Kind.LINK:
			return _link(Link.new(text, _context))
	for character in _SPECIAL:
		text = text.replace(character, "\\" + character)
	return text


func _link(link: Link) -> String:
	var is_local := _is_on_own_page and link.class_title == _context and link.kind != ""
	var label := link.class_title
	if link.kind:
		label = link.member if is_local else "%s.%s" % [link.class_title, link.member]
		label += "()" if link.kind == ApiMember.METHOD else ""
	if link.class_title not in _classes:
		return "[`%s`](%s)" % [label, _engine_address(link)]
	var page := "" if is_local else file_of(link.class_title)
	var anchor := "#" + anchor_of(link.kind, link.member) if link.kind else ""
	return "[`%s`](%s)" % [label, page + anchor]


func _engine_address(link: Link) -> String:
	var page := _ENGINE_PAGE % link.class_title.to_lower()
	if not link.kind:
		return page
	var parts := [
		"class", link.class_title.trim_prefix("@"), link.kind, link.member.trim_prefix("_")
	]
	if link.kind == ApiMember.PROPERTY:
		parts[2] = "property"
	elif link.kind == ApiMember.ENUM:
		parts = ["enum", link.class_title, link.member]
	elif link.member.begins_with("_"):
		parts[2] = "private-method"
	return "%s#%s" % [page, "-".join(parts).to_lower().replace("_", "-")]
