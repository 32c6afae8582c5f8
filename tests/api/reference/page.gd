extends RefCounted
## The reference page of one class.

const ApiClass := preload("../model/api_class.gd")
const ApiMember := preload("../model/api_member.gd")
const Markdown := preload("markdown.gd")

const NOTICE := "<!-- Made from the doc comments by `cargo xtask reference`. Edit those. -->"

var _owner: ApiClass
var _markdown: Markdown


func _init(classes: Dictionary[String, ApiClass], name: String) -> void:
	_owner = classes[name]
	_markdown = Markdown.new(classes, name)


func write() -> String:
	var methods := _owner.list(ApiMember.METHOD)
	# The order in which Rust registers them depends on the linker.
	methods.sort_custom(func(a, b): return String(a.name) < String(b.name))
	var is_virtual := func(method): return method.name.begins_with("_")
	var blocks := [
		NOTICE,
		"# " + _owner.name,
		_markdown.paragraphs("Extends [%s]." % _owner.base) + " [All classes](README.md)",
		_markdown.paragraphs(_owner.brief),
		_markdown.paragraphs(_owner.description),
	]
	blocks += _section("Properties", _property_tables())
	blocks += _section(
		"Methods", _entries(methods.filter(func(it): return not is_virtual.call(it)))
	)
	blocks += _section("Methods to override", _entries(methods.filter(is_virtual)))
	blocks += _section("Signals", _entries(_owner.list(ApiMember.SIGNAL)))
	blocks += _section("Constants", _constant_tables())
	return "\n\n".join(blocks.filter(func(block): return block != "")) + "\n"


func _section(title: String, blocks: Array) -> Array:
	return ["## " + title] + blocks if blocks else []


func _entries(members: Array) -> Array:
	var blocks := []
	for member: ApiMember in members:
		blocks.append("### `%s`" % member.name)
		blocks.append("`%s`" % member.declaration)
		blocks.append(_markdown.paragraphs(member.help))
	return blocks


func _property_tables() -> Array:
	var in_inspector := {"": []}
	var in_code := {"Read only": [], "From code only": []}
	for member in _owner.list(ApiMember.PROPERTY):
		var type := _markdown.type(member.type)
		var cells := [_anchored(member), type, _default(member), _markdown.cell(member.help)]
		if member.info.usage & PROPERTY_USAGE_READ_ONLY:
			in_code["Read only"].append(cells)
		elif member.info.usage & (PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_STORAGE):
			in_inspector.get_or_add(member.group, []).append(cells)
		else:
			in_code["From code only"].append(cells)
	return _tables(["Property", "Type", "Default", "Description"], in_inspector.merged(in_code))


func _constant_tables() -> Array:
	var groups := {"": []}
	for member in _owner.list(ApiMember.CONSTANT):
		var title := (
			'<a id="%s"></a>enum %s'
			% [Markdown.anchor_of(ApiMember.ENUM, member.group), member.group]
		)
		var inner := "%s.%s" % [_owner.name, member.name]
		var value := (
			_markdown.type(inner) if member.value == ApiMember.INNER_CLASS else member.value
		)
		var cells := [_anchored(member), value, _markdown.cell(member.help)]
		groups.get_or_add(title if member.group else "", []).append(cells)
	return _tables(["Constant", "Value", "Description"], groups)


func _tables(header: Array, groups: Dictionary) -> Array:
	var blocks := []
	for title: String in groups:
		if groups[title].is_empty():
			continue
		if title:
			blocks.append("**%s**" % title)
		var lines: Array = (
			[_row(header), "|---".repeat(header.size()) + "|"] + groups[title].map(_row)
		)
		blocks.append("\n".join(lines))
	return blocks


func _row(cells: Array) -> String:
	return "| %s |" % " | ".join(cells)


func _anchored(member: ApiMember) -> String:
	return '<a id="%s"></a>`%s`' % [Markdown.anchor_of(member.kind, member.name), member.name]


# The value as code has it, and then what the inspector makes of it.
func _default(member: ApiMember) -> String:
	if not member.value or member.info.usage & PROPERTY_USAGE_READ_ONLY:
		return ""
	var text := "`%s`" % member.value
	if member.type == "Key":
		return OS.get_keycode_string(member.value.to_int())
	var hints: PackedStringArray = member.info.hint_string.split(",")
	if "radians_as_degrees" in hints:
		var degrees := String.num(rad_to_deg(member.value.to_float()), 2).trim_suffix(".0")
		var per := "/s" if member.info.hint_string.contains("/s") else ""
		text += " rad" + per
		return text if member.value in ["0.0", "-1.0"] else "%s (%s°%s)" % [text, degrees, per]
	if member.info.hint == PROPERTY_HINT_ENUM and member.info.type == TYPE_INT:
		for index in hints.size():
			var number := hints[index].get_slice(":", 1) if ":" in hints[index] else str(index)
			if number == member.value:
				return "%s (%s)" % [text, hints[index].get_slice(":", 0)]
	for hint in hints:
		if hint.begins_with("suffix:"):
			return "%s %s" % [text, hint.trim_prefix("suffix:")]
	return text
