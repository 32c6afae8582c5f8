extends RefCounted
## What a tag of the help, such as [code][method Node.free][/code], refers to.

const ApiClass := preload("api_class.gd")
const ApiMember := preload("api_member.gd")

const _UNLISTED := ["@GDScript", "@GlobalScope", "Variant"]

## One of [constant ApiMember.KINDS], or empty for a link to a class.
var kind := ""
var class_title: String
var member := ""


## [param tag] is the text between the brackets, in the help of the class [param context].
func _init(tag: String, context: String) -> void:
	class_title = tag
	if " " in tag:
		kind = tag.get_slice(" ", 0)
		var path := tag.trim_prefix(kind + " ").rsplit(".", true, 1)
		class_title = path[0] if path.size() == 2 else context
		member = path[-1]


## The editor does not follow a link to an inherited member, so that counts as missing.
func exists(classes: Dictionary[String, ApiClass]) -> bool:
	if class_title in classes:
		var found := classes[class_title].find(member)
		return not kind or (found != null and found.kind == kind)
	if ClassDB.class_exists(class_title):
		var is_engines := ClassDB.class_get_api_type(class_title) < ClassDB.API_EXTENSION
		return is_engines and (not kind or member in _list_engine_members())
	# A script cannot list the members of these, or of a built-in type.
	return class_title in _UNLISTED or class_title in range(TYPE_MAX).map(type_string)


func _list_engine_members() -> Array:
	var infos := []
	match kind:
		ApiMember.PROPERTY:
			infos = ClassDB.class_get_property_list(class_title, true)
		ApiMember.METHOD:
			infos = ClassDB.class_get_method_list(class_title, true)
		ApiMember.SIGNAL:
			infos = ClassDB.class_get_signal_list(class_title, true)
		ApiMember.CONSTANT:
			return ClassDB.class_get_integer_constant_list(class_title, true)
		ApiMember.ENUM:
			return ClassDB.class_get_enum_list(class_title, true)
	return infos.map(func(info): return info.name)
