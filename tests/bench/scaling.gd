extends "server.gd"
## The server's tick with other numbers of clients and items.

## Clients and items.
const SIZES: Array[Vector2i] = [
	Vector2i(6, 500),
	Vector2i(16, 500),
	Vector2i(32, 500),
	Vector2i(64, 500),
	Vector2i(64, 50),
	Vector2i(64, 5000)
]


func run() -> void:
	for size in SIZES:
		var title := "%d clients, %d moving items" % [size.x, size.y]
		if not is_wanted(title):
			continue
		var costs := await time_in_turn(Match.new.bind(size.x, size.y), Match.new.bind(0, size.y))
		var figures := [title, median(costs[0]), median(costs[1]), kilobits]
		print("%-44s%.0f µs against physics' %.0f µs; %.0f kbit/s a client" % figures)
