extends RefCounted
## Writes types, values and signatures as GDScript does.

const _DECIMALS := 6


## The type of an entry in a property list, or of an argument.
static func of_type(info: Dictionary) -> String:
	if info.class_name:
		return info.class_name
	if info.type == TYPE_NIL:
		return "Variant"
	if info.type == TYPE_ARRAY and info.hint_string:
		return "Array[%s]" % _of_element(info)
	return type_string(info.type)


static func of_value(value: Variant) -> String:
	if typeof(value) == TYPE_OBJECT:
		return value.get_class() if value else "null"
	if value is float:
		# Rounded, so that it does not matter whether it was kept in 32 bits.
		return String.num(value, _DECIMALS)
	if value is Array:
		return "[%s]" % ", ".join(value.map(of_value))
	if value is Transform3D and value == Transform3D.IDENTITY:
		return "Transform3D.IDENTITY"
	return var_to_str(value).replace("\n", "")


## The name and the arguments of a method or a signal.
static func of_call(info: Dictionary) -> String:
	var arguments := PackedStringArray()
	for argument: Dictionary in info.args:
		arguments.append("%s: %s" % [argument.name, of_type(argument)])
	var first_optional: int = arguments.size() - info.default_args.size()
	for index: int in info.default_args.size():
		arguments[first_optional + index] += " = " + of_value(info.default_args[index])
	return "%s(%s)" % [info.name, ", ".join(arguments)]


static func of_method(info: Dictionary) -> String:
	var result: Dictionary = info.return
	var is_void: bool = result.type == TYPE_NIL and not result.usage & PROPERTY_USAGE_NIL_IS_VARIANT
	var keyword := "static func" if info.flags & METHOD_FLAG_STATIC else "func"
	return "%s %s -> %s" % [keyword, of_call(info), "void" if is_void else of_type(result)]


# An exported array's hint is "type/hint:class", and any other's is the name of the type.
static func _of_element(info: Dictionary) -> String:
	var hint: String = info.hint_string
	if ":" not in hint:
		return hint
	var named := hint.get_slice(":", 1)
	return named if named else type_string(hint.get_slice("/", 0).to_int())
