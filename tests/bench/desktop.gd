extends "player_cost.gd"


func run() -> void:
	await compare_player("The desktop player", 2.0, preload("loads/desktop_player.gd"))
