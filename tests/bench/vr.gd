extends "player_cost.gd"


func run() -> void:
	await compare_player("The VR player", 3.0, preload("loads/vr_player.gd"))
