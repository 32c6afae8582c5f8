extends RefCounted
## Reads what stands to the right of an equals sign in a recipe's tree.

const UNITS: Array[String] = [" kg", " m/s", " m", " s", " N"]
const SWITCH := {on = true, off = false}
const LAYER_HINTS := [PROPERTY_HINT_LAYERS_3D_PHYSICS, PROPERTY_HINT_LAYERS_3D_RENDER]

var _page: RefCounted
var _holder: Node
## The node whose settings these are.
var _node: Node


## Cuts [param text] at the commas that are outside quotes and brackets.
static func split(text: String) -> PackedStringArray:
	var pieces := PackedStringArray([""])
	var depth := 0
	var is_quoted := false
	for letter in text:
		is_quoted = is_quoted != (letter == '"')
		if not is_quoted:
			depth += int(letter in "([{") - int(letter in ")]}")
		if letter == "," and depth == 0 and not is_quoted:
			pieces.append("")
		elif pieces[-1] or letter != " ":
			pieces[-1] += letter
	return pieces if pieces[-1] else pieces.slice(0, -1)


static func without_comment(line: String) -> String:
	return (" " + line).get_slice(" # ", 0).substr(1).strip_edges(false)


func _init(page: RefCounted, holder: Node, node: Node) -> void:
	_page = page
	_holder = holder
	_node = node


## The value for the property of [param object] that [param info] describes, or null.
func read(text: String, object: Object, info: Dictionary) -> Variant:
	if info.type == TYPE_OBJECT:
		return _read_object(text, info.name)
	if info.type == TYPE_NODE_PATH and not text.begins_with('"'):
		var target := _find_node(text)
		return _node.get_path_to(target) if target else null
	if info.type == TYPE_INT and info.hint == PROPERTY_HINT_ENUM:
		return _read_choice(text, info)
	var value: Variant = read_plain(text)
	if info.hint in LAYER_HINTS and value is Array:
		return value.reduce(func(mask: int, layer: int): return mask | 1 << (layer - 1), 0)
	if "radians_as_degrees" in info.hint_string and "°" not in text:
		_page.complain("The inspector shows %s in degrees, so write it with °." % info.name)
	return _fit(value, object.get(info.name), info)


## A value that needs no property to be understood, or null.
func read_plain(text: String) -> Variant:
	var inside := text.substr(1, text.length() - 2)
	var value: Variant
	match text.left(1) + text.right(1):
		'""':
			value = inside
		"[]":
			value = Array(split(inside)).map(read_plain)
		"()":
			value = _read_vector(inside)
		"{}":
			value = {}
			for pair in split(inside):
				var sides := pair.split(" = ", true, 1)
				value[StringName(sides[0])] = read_plain(sides[-1])
		_:
			value = _read_word(text)
	return value


func _read_word(text: String) -> Variant:
	if text in SWITCH:
		return SWITCH[text]
	if text.begins_with("Color("):
		return str_to_var(text)
	var number := text.replace("−", "-")
	for unit in UNITS:
		number = number.trim_suffix(unit)
	if number.is_valid_int():
		return number.to_int()
	if number.trim_suffix("°").is_valid_float():
		return deg_to_rad(number.to_float()) if number.ends_with("°") else number.to_float()
	return _find_node(text)


func _read_vector(inside: String) -> Variant:
	var numbers := Array(split(inside)).map(read_plain)
	if numbers.size() == 2:
		return Vector2(numbers[0], numbers[1])
	if numbers.size() == 3:
		return Vector3(numbers[0], numbers[1], numbers[2])
	_page.complain("(%s) is no vector." % inside)
	return null


func _fit(value: Variant, current: Variant, info: Dictionary) -> Variant:
	if value == null or info.type == TYPE_NIL:
		return value
	if (value is Array or value is Dictionary) and typeof(value) == typeof(current):
		var typed: Variant = current.duplicate()
		typed.assign(value)
		return typed
	var fits := {
		TYPE_INT: [TYPE_FLOAT],
		TYPE_STRING: [TYPE_STRING_NAME, TYPE_NODE_PATH],
		TYPE_VECTOR2: [TYPE_VECTOR2I],
		TYPE_ARRAY: range(TYPE_PACKED_BYTE_ARRAY, TYPE_MAX),
	}
	if typeof(value) == info.type or info.type in fits.get(typeof(value), []):
		return type_convert(value, info.type)
	_page.complain("%s takes a %s, not %s." % [info.name, type_string(info.type), value])
	return null


func _read_choice(text: String, info: Dictionary) -> Variant:
	var value := -1
	for choice: String in info.hint_string.split(","):
		value = choice.get_slice(":", 1).to_int() if ":" in choice else value + 1
		if choice.get_slice(":", 0).replace(" ", "").nocasecmp_to(text.replace(" ", "")) == 0:
			return value
	_page.complain("%s is one of %s, not %s." % [info.name, info.hint_string, text])
	return null


func _read_object(text: String, property: String) -> Object:
	var object: Object
	if text.begins_with("new "):
		object = _page.create(text.trim_prefix("new "))
	elif text.ends_with(".tres"):
		object = _page.load_from_addon(text)
	elif text.ends_with(".tscn"):
		object = _page.get_scene_named(text)
	elif property == "replication_config":
		object = SceneReplicationConfig.new()
		for path: String in read_plain(text):
			object.add_property(path)
	elif property in ["shape", "mesh"]:
		object = _read_solid(text, "Mesh" if property == "mesh" else "Shape3D")
	else:
		object = _find_node(text)
	return object


func _read_solid(text: String, suffix: String) -> Resource:
	var kind := text.get_slice(" ", 0)
	var sizes := Array(text.trim_prefix(kind + " ").split(" × ")).map(read_plain)
	var settings := {}
	match [kind, sizes.size(), suffix]:
		["Box", 3, _]:
			settings = {size = Vector3(sizes[0], sizes[1], sizes[2])}
		["Sphere", 1, "Mesh"]:
			settings = {radius = sizes[0], height = sizes[0] * 2.0}
		["Sphere", 1, _]:
			settings = {radius = sizes[0]}
		["Cylinder", 2, "Mesh"]:
			settings = {top_radius = sizes[0], bottom_radius = sizes[0], height = sizes[1]}
		["Cylinder", 2, _], ["Capsule", 2, _]:
			settings = {radius = sizes[0], height = sizes[1]}
		_:
			_page.complain("Cannot read '%s' as a shape." % text)
			return null
	var solid: Resource = _page.create(kind + suffix)
	Stage.apply(solid, settings)
	return solid


## The nearest node with this name or path: under the node itself, then under each ancestor.
func _find_node(path: String) -> Node:
	var scope := _node
	while scope != _holder.get_parent():
		for start in scope.find_children(path.get_slice("/", 0), "", true, false):
			var found := start.get_parent().get_node_or_null(path)
			if found:
				return found
		scope = scope.get_parent()
	_page.complain("'%s' is neither a value nor a node of the tree. Text needs quotes." % path)
	return null
