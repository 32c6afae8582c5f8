extends RefCounted
## Makes an object of each class, in which no stored property has its default.

const ApiClass := preload("../model/api_class.gd")
const Notation := preload("../model/notation.gd")
const Stored := preload("stored.gd")

## What stands in for a class that cannot be made.
const _CONCRETE := {
	"AudioStream": "AudioStreamRandomizer",
	"Material": "StandardMaterial3D",
	"Shape3D": "SphereShape3D",
	"Texture2D": "PlaceholderTexture2D",
	"Viewport": "SubViewport",
}
const _SCENE := "res://addons/interaction_system/scenes/physics_item.tscn"
## Exact in 32 bits, so that no value depends on how it is kept.
const _STEP := 1.0 / 64.0

## The parent of the nodes that are made, also of those that properties refer to.
var root := Node3D.new()

var _classes: Dictionary[String, ApiClass]
var _count := 0


func _init(classes: Dictionary[String, ApiClass]) -> void:
	_classes = classes
	root.name = &"EveryClass"


func make(type: String) -> Object:
	if type == "PackedScene":
		return load(_SCENE)
	var is_ours := type in _classes
	var made: Object = (
		_classes[type].instantiate() if is_ours else ClassDB.instantiate(_CONCRETE.get(type, type))
	)
	if made is Node:
		made.name = type
		root.add_child(made, true)
		made.owner = root
	for info in Stored.list_properties(made):
		var default := Notation.of_value(made.get(info.name))
		made.set(info.name, _choose(info, made.get(info.name)))
		if Notation.of_value(made.get(info.name)) == default:
			push_error("%s.%s has kept its default." % [type, info.name])
	return made


# Values differ from each other too, so that two properties cannot trade places unseen.
func _choose(info: Dictionary, default: Variant) -> Variant:
	_count += 1
	var nudge := _STEP * (1 + _count % 7)
	var chosen: Variant = "%s_%d" % [info.name, _count]
	match info.type:
		TYPE_BOOL:
			chosen = not default
		TYPE_INT:
			chosen = _choose_integer(info, default)
		TYPE_FLOAT:
			chosen = _choose_number(info, default, nudge)
		TYPE_VECTOR2, TYPE_VECTOR2I:
			chosen = default + type_convert(Vector2(nudge, 1.0), info.type)
		TYPE_VECTOR3:
			chosen = default + Vector3(nudge, 0.25, -0.5)
		TYPE_TRANSFORM3D:
			chosen = Transform3D(Vector3.UP, Vector3.LEFT, Vector3.BACK, Vector3(nudge, 0.25, -0.5))
		TYPE_COLOR:
			chosen = Color(nudge, 0.25, 0.5, 0.75)
		TYPE_PACKED_STRING_ARRAY:
			chosen = PackedStringArray(["Saved." + chosen.to_pascal_case(), "Second"])
		TYPE_DICTIONARY:
			var entries: Dictionary = default.duplicate()
			var takes_names := entries.get_typed_value_builtin() == TYPE_STRING_NAME
			entries[StringName(chosen)] = &"saved" if takes_names else _count
			chosen = entries
		TYPE_OBJECT:
			chosen = make(Notation.of_type(info).get_slice(",", 0))
		TYPE_ARRAY:
			var element: String = Notation.of_type(info).trim_prefix("Array[").trim_suffix("]")
			var is_class := element in _classes or ClassDB.class_exists(element)
			var items: Array = default.duplicate()
			items.append(make(element) if is_class else chosen)
			chosen = items
	return chosen


func _choose_integer(info: Dictionary, default: int) -> int:
	var hints: PackedStringArray = info.hint_string.split(",")
	if info.hint == PROPERTY_HINT_ENUM:
		var last := hints[-1].get_slice(":", 1).to_int() if ":" in hints[-1] else hints.size() - 1
		return last if last != default else 0
	if info.hint == PROPERTY_HINT_RANGE:
		return default + 1 if default < hints[1].to_int() else default - 1
	return default ^ 6


func _choose_number(info: Dictionary, default: float, nudge: float) -> float:
	var hints: PackedStringArray = info.hint_string.split(",")
	var most := hints[1].to_float() if info.hint == PROPERTY_HINT_RANGE else INF
	most = deg_to_rad(most) if "radians_as_degrees" in hints else most
	# A scene file keeps about eight digits.
	nudge = nudge if default < 64.0 else nudge / _STEP
	var start := 0.0 if default == -1.0 or is_inf(default) else snappedf(default, _STEP)
	var fits := start + nudge <= most or "or_greater" in hints
	return start + nudge if fits else maxf(start - nudge, most / 2.0)
