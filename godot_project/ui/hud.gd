class_name Hud
extends Control
## The crosshair and the list of controls. Prompts come from the player's [InteractionPrompt].

@export var focus_color := Color.WHITE

## The hand whose focus colours the crosshair, or null.
var hand: InteractorNode

@onready var _crosshair: Control = %Crosshair


func _process(_delta: float) -> void:
	var focused := hand != null and hand.get_focused_target() != null
	_crosshair.modulate = focus_color if focused else Color.WHITE
