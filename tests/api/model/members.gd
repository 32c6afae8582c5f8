extends RefCounted
## Asks the engine what a class declares.

const ApiClass := preload("api_class.gd")
const ApiMember := preload("api_member.gd")
const Notation := preload("notation.gd")

const _HEADINGS := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_SUBGROUP


## Getters and setters are part of their property, as in the editor's help.
static func of_rust_class(owner: ApiClass) -> Array[ApiMember]:
	var members := _properties(owner, ClassDB.class_get_property_list(owner.name, true))
	var accessors := []
	for property in members:
		var getter := ClassDB.class_get_property_getter(owner.name, property.name)
		var setter := ClassDB.class_get_property_setter(owner.name, property.name)
		accessors += [getter, setter]
		if not setter:
			property.info.usage |= PROPERTY_USAGE_READ_ONLY
		if getter != "get_" + property.name or setter != "set_" + property.name:
			property.declaration += ": get = %s" % getter + (", set = " + setter if setter else "")
	for info in ClassDB.class_get_method_list(owner.name, true):
		if info.name not in accessors:
			members.append(_callable(ApiMember.METHOD, info, Notation.of_method(info)))
	for info in ClassDB.class_get_signal_list(owner.name, true):
		members.append(_signal(info))
	for name in ClassDB.class_get_integer_constant_list(owner.name, true):
		members.append(_constant(name, ClassDB.class_get_integer_constant(owner.name, name)))
	return members


static func of_script_class(owner: ApiClass) -> Array[ApiMember]:
	var script: Script = load(owner.script_path)
	var members := _properties(owner, script.get_script_property_list())
	for info in script.get_script_method_list():
		# The compiler's names for inline setters begin so.
		if not info.name.begins_with("@"):
			members.append(_callable(ApiMember.METHOD, info, Notation.of_method(info)))
	for info in script.get_script_signal_list():
		members.append(_signal(info))
	var constants := script.get_script_constant_map()
	var names := constants.keys().map(str).filter(func(name): return not name.begins_with("_"))
	names.sort_custom(
		func(a, b): return _find_declaration(script, a) < _find_declaration(script, b)
	)
	for name: String in names:
		var value: Variant = constants[name]
		var is_enum := value is Dictionary and name != name.to_upper()
		members.append_array(_enum(name, value) if is_enum else [_constant(name, value)])
	return members


static func _find_declaration(script: Script, name: String) -> int:
	return maxi(
		script.source_code.find("const %s " % name), script.source_code.find("enum %s " % name)
	)


static func _properties(owner: ApiClass, infos: Array[Dictionary]) -> Array[ApiMember]:
	var members: Array[ApiMember] = []
	var sample := owner.instantiate()
	var group := ""
	for info in infos:
		if info.usage & PROPERTY_USAGE_GROUP:
			group = info.name
		elif not info.usage & _HEADINGS and not info.name.begins_with("_"):
			var member := _property(info, sample)
			member.group = group if info.usage & PROPERTY_USAGE_EDITOR else ""
			members.append(member)
	if sample is Node:
		sample.free()
	return members


static func _property(info: Dictionary, sample: Object) -> ApiMember:
	var member := ApiMember.new(ApiMember.PROPERTY, info.name)
	member.info = info
	member.type = Notation.of_type(info)
	member.declaration = "var %s: %s" % [info.name, member.type]
	if info.usage & PROPERTY_USAGE_STORAGE:
		member.declaration = "@export " + member.declaration
	# A node that is not stored is one that the class finds in its scene.
	if sample and (info.type != TYPE_OBJECT or info.usage & PROPERTY_USAGE_STORAGE):
		member.value = Notation.of_value(sample.get(info.name))
		member.declaration += " = " + member.value
	return member


static func _signal(info: Dictionary) -> ApiMember:
	return _callable(ApiMember.SIGNAL, info, "signal " + Notation.of_call(info))


static func _callable(kind: String, info: Dictionary, declaration: String) -> ApiMember:
	var member := ApiMember.new(kind, info.name)
	member.declaration = declaration
	member.arguments = info.args.map(func(argument): return argument.name)
	return member


static func _constant(name: String, value: Variant) -> ApiMember:
	var member := ApiMember.new(ApiMember.CONSTANT, name)
	member.value = ApiMember.INNER_CLASS if value is Script else Notation.of_value(value)
	member.declaration = "const %s = %s" % [name, member.value]
	return member


static func _enum(name: String, values: Dictionary) -> Array[ApiMember]:
	var members: Array[ApiMember] = [ApiMember.new(ApiMember.ENUM, name)]
	members[0].declaration = "enum %s {%s}" % [name, ", ".join(values.keys())]
	for key: String in values:
		members.append(_constant(key, values[key]))
		members[-1].group = name
	return members
