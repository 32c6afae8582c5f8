@tool
extends Node3D
## A sign on the wall and a mat on the floor, in one colour. The station's props are its children.

@export var title := "":
	set(value):
		title = value
		_refresh()
@export_multiline var caption := "":
	set(value):
		caption = value
		_refresh()
@export var paint: Material:
	set(value):
		paint = value
		_refresh()


func _ready() -> void:
	_refresh()


func _refresh() -> void:
	if not is_node_ready():
		return
	($Sign/Title as Label3D).text = title
	($Sign/Caption as Label3D).text = caption
	($Sign/Stripe as MeshInstance3D).material_override = paint
	($Mat as MeshInstance3D).material_override = paint
