@tool
class_name Supply
extends Marker3D
## A place for one breakable thing. Breaking frees it, so a MultiplayerSpawner makes the next.

@export var scene: PackedScene

@onready var _stock: Node3D = $Stock
@onready var _spawner: MultiplayerSpawner = $MultiplayerSpawner


func _ready() -> void:
	if not scene:
		return
	if not Engine.is_editor_hint():
		_spawner.add_spawnable_scene(scene.resource_path)
	# In the editor this is a preview: it has no owner, so it is not saved.
	if Engine.is_editor_hint() or multiplayer.is_server():
		put_back()


## The reset button calls this, on the server.
func put_back() -> void:
	take_away()
	_stock.add_child(scene.instantiate(), true)


func take_away() -> void:
	for child in _stock.get_children():
		_stock.remove_child(child)
		child.queue_free()


## Null once it is broken.
func get_item() -> Node3D:
	for child: Node3D in _stock.get_children():
		if child.scene_file_path == scene.resource_path:
			return child
	return null
