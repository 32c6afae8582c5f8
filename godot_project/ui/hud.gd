class_name Hud
extends Control
## The crosshair, the list of controls and the debug panel.
##
## Prompts come from the player's [InteractionPrompt].

@export var focus_color := Color.WHITE

## The hand whose focus colours the crosshair, or null.
var hand: InteractorNode

@onready var _crosshair: Control = %Crosshair
@onready var _debug_panel: InteractionDebugPanel = $DebugPanel


func _process(_delta: float) -> void:
	var focused := hand != null and hand.get_focused_target() != null
	_crosshair.modulate = focus_color if focused else Color.WHITE


func _on_debug_panel_toggled(is_open: bool) -> void:
	_debug_panel.drawing = is_open
