@tool
class_name LabCard
extends Button
## One lab in the start menu.

@export_file("*.tscn") var scene_path := ""
## The port on which that lab is hosted, unless the player types another.
@export var default_port := 24680
## Whether the lab has a VR player.
@export var supports_vr := false
## Whether that is the player chosen at first, even with no headset.
@export var prefers_vr := false
@export var picture: Texture2D:
	set(value):
		picture = value
		_refresh()
@export var title := "":
	set(value):
		title = value
		_refresh()
@export_multiline var caption := "":
	set(value):
		caption = value
		_refresh()


func _ready() -> void:
	_refresh()


func _refresh() -> void:
	if not is_node_ready():
		return
	(%Picture as TextureRect).texture = picture
	(%Title as Label).text = title
	(%Caption as Label).text = caption
