class_name Start
extends Node
## The main scene. A headset shows no 2D, so there the start menu hangs on a panel in a lobby.

@export var lobby_scene: PackedScene

## Null without a headset.
var lobby: Lobby

@onready var menu: StartMenu = $StartMenu


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	if XRServer.get_tracker(&"head"):
		menu.queue_free()
		lobby = lobby_scene.instantiate()
		add_child(lobby)
		menu = lobby.menu
