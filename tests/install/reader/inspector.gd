@tool
extends RefCounted
## Sets properties by the labels that the Inspector shows.


## [param label] may lead into a resource, as in [code]Mesh > Size[/code]. Returns whether there is
## such a field.
static func enter(object: Object, label: String, text: String) -> bool:
	var labels := label.split(" > ", true, 1)
	var property := _find(object, labels[0])
	if property.is_empty():
		return false
	if labels.size() > 1:
		return enter(object.get(property.name), labels[1], text)
	object.set(property.name, _parse(text, property))
	return true


static func _find(object: Object, label: String) -> Dictionary:
	var prefix := ""
	for property in object.get_property_list():
		if property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
			prefix = property.hint_string.get_slice(",", 0)
		elif property.usage & PROPERTY_USAGE_EDITOR:
			if property.name.trim_prefix(prefix).capitalize() == label:
				return property
	return {}


static func _parse(text: String, property: Dictionary) -> Variant:
	match property.type:
		TYPE_BOOL:
			return text == "On"
		TYPE_OBJECT:
			return ClassDB.instantiate(text)
		TYPE_VECTOR3:
			return str_to_var("Vector3(%s)" % text)
	return text.to_float()
