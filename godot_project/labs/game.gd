class_name Game
extends Node3D
## What the start menu opens: a scene that is played alone, as its host, or joined to another's.

## This machine's choice of player, where the scene has both kinds.
@export var plays_in_vr := false

@onready var connection: Connection = $Connection
@onready var menu: NetworkMenu = $Screen/NetworkMenu
