extends RefCounted
## A public class, in Rust or in GDScript.

const ApiMember := preload("api_member.gd")

## A class that is a constant of another is called [code]Outer.Inner[/code].
var name: String
var base: String
## Empty for a Rust class.
var script_path := ""
var icon_path := ""
var brief := ""
var description := ""
var members: Array[ApiMember] = []
## Names that have help, but that the class lacks.
var stray_help := PackedStringArray()


func is_inner() -> bool:
	return "." in name


func list(kind: String) -> Array[ApiMember]:
	return members.filter(func(member): return member.kind == kind)


func find(member_name: String) -> ApiMember:
	var index := members.find_custom(func(member): return member.name == member_name)
	return members[index] if index >= 0 else null


## Null for a class that only the addon can make. The caller frees a node.
func instantiate() -> Object:
	if is_inner() or Engine.has_singleton(name):
		return null
	if script_path:
		return load(script_path).new()
	return ClassDB.instantiate(name) if ClassDB.can_instantiate(name) else null
