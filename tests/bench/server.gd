extends Benchmark
## What the addon adds to a dedicated server's tick, sockets included, and what each client is sent.

const Match := preload("loads/match.gd")

const PATIENCE_TICKS := 1800
const WARM_UP_TICKS := 240
const SAMPLES := 50
const TICKS_A_SAMPLE := 6
## Clients and items.
const FULL := Vector2i(64, 500)
const SIZES: Array[Vector2i] = [
	Vector2i(6, 500),
	Vector2i(16, 500),
	Vector2i(32, 500),
	FULL,
	Vector2i(64, 50),
	Vector2i(64, 5000)
]


func run() -> void:
	var controls := {}
	for size in SIZES:
		if size.y not in controls:
			controls[size.y] = await _play(0, size.y)
		var physics: float = controls[size.y].time
		var ours := await _play(size.x, size.y)
		var title := "%d clients, %d moving items" % [size.x, size.y]
		var costs := [ours.time - physics, physics]
		var detail := "%.0f µs against physics' %.0f µs" % costs
		print("%-44s%s; %.0f kbit/s a client" % [title, detail, ours.kilobits])
		if size == FULL:
			report("  The addon's share against physics'", costs[0] / costs[1], 1.0, "×")
			report("  Sent to a client", ours.kilobits, 256.0, " kbit/s")


func _play(players: int, items: int) -> Dictionary:
	var game := Match.new(players, items)
	add_child(game)
	for tick in PATIENCE_TICKS:
		if not game.is_full():
			await frames(1)
	await frames(WARM_UP_TICKS)
	game.take_bytes()
	var places := game.get_places()
	var times := []
	for sample in SAMPLES:
		var start := Time.get_ticks_usec() - game.left_out
		await frames(TICKS_A_SAMPLE)
		times.append((Time.get_ticks_usec() - game.left_out - start) / float(TICKS_A_SAMPLE))
	var seconds := SAMPLES * TICKS_A_SAMPLE / float(Engine.physics_ticks_per_second)
	var kilobits := game.take_bytes() * 8.0 / 1000.0 / seconds
	var later := game.get_places()
	var moved := range(places.size()).filter(func(i): return places[i] != later[i])
	check("every item and hand to move", moved.size() == items + 2 * players)
	check("the clients to be sent them", players == 0 or kilobits > 100.0)
	game.close()
	game.free()
	await frames(2)
	return {time = median(times), kilobits = kilobits}
