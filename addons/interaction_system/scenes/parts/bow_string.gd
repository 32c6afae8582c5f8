@tool
extends Node3D
## Half of a bowstring: stretches its child Cord, a mesh 1 m long in Y, from here to the arrow.

@export var bow: Bow

@onready var _cord: Node3D = $Cord


func _ready() -> void:
	set_process(Engine.is_editor_hint())
	if bow and not Engine.is_editor_hint():
		bow.draw_changed.connect(_stretch.unbind(1))
		bow.nocked_arrow_changed.connect(_stretch.unbind(1))
	_stretch()


func _process(_delta: float) -> void:
	_stretch()


func _stretch() -> void:
	if not bow or not bow.is_inside_tree() or not is_inside_tree():
		return
	var span := to_local(bow.to_global(bow.get_string_position()))
	if span.is_zero_approx():
		return
	var turned := Basis(Quaternion(Vector3.UP, span.normalized()))
	_cord.transform = Transform3D(turned.x, span, turned.z, span / 2.0)
