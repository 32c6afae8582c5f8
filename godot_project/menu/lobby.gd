class_name Lobby
extends Node3D
## Where someone in a headset stands to use the start menu.

@export var menu: StartMenu

@onready var panel: InteractionPanel = $Panel
@onready var player: InteractionVRPlayer = $Player
