extends FrameCost
## A ready-made player against a script that walks and casts one ray.

const Walking := preload("loads/walking.gd")

const WINDOW := Vector2i(1152, 648)


## [param player] extends the baseline's load.
func compare_player(title: String, limit: float, player: GDScript) -> void:
	# A headless window is 64 pixels square, which leaves a prompt no room.
	get_window().size = WINDOW
	rounds = 15
	for word: String in Walking.Activity:
		var activity: int = Walking.Activity[word]
		var row := "%s, %s" % [title, word.to_lower()]
		await compare(row, limit, player.new.bind(activity), Walking.new.bind(activity))
