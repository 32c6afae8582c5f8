extends "walking.gd"
## The ready-made desktop player, walked by its input actions.

const PLAYER := preload("res://addons/interaction_system/scenes/desktop_player.tscn")


func _get_scene() -> PackedScene:
	return PLAYER


func _walk(direction: int) -> void:
	# The first player adds the actions.
	if InputMap.has_action(&"interaction_move_forward"):
		press(direction, &"interaction_move_forward", &"interaction_move_back")


func _grab() -> void:
	player.hand.request_grab()


func _is_active() -> bool:
	var prompt: InteractionPrompt = player.hand.get_node("InteractionPrompt")
	var is_prompting := not prompt.get_text().is_empty()
	return is_hand_active(player.hand) and is_prompting == (activity != Activity.IDLE)
