extends RefCounted
## A public property, method, signal, constant or enum. Its kind is the tag that help links it by.

const PROPERTY := "member"
const METHOD := "method"
const SIGNAL := "signal"
const CONSTANT := "constant"
const ENUM := "enum"
const KINDS: Array[String] = [PROPERTY, METHOD, SIGNAL, ENUM, CONSTANT]
## The value of a constant that is a class.
const INNER_CLASS := "<class>"

var kind: String
var name: String
## How GDScript would declare it.
var declaration: String
## In Godot's BBCode.
var help := ""
## The names of a method's or a signal's arguments.
var arguments := PackedStringArray()
## A property's type.
var type := ""
## A property's default, if it has one, or a constant's value.
var value := ""
## A property's inspector group, or a constant's enum.
var group := ""
## A property's entry in [method Object.get_property_list].
var info := {}


func _init(its_kind: String, its_name: String) -> void:
	kind = its_kind
	name = its_name
