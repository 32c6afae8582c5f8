extends FrameCost
## What the addon adds to a dedicated server's tick, sockets included, and what each client is sent.

const Match := preload("loads/match.gd")

const CLIENTS := 64
const ITEMS := 500

## What the average client was sent in the last match, in kbit/s.
var kilobits := 0.0


func _init() -> void:
	rounds = 3
	samples = 7
	# Until all clients have joined, and have been told of every item.
	warm_up_frames = 180


func run() -> void:
	var title := "Server, %d clients, %d moving items" % [CLIENTS, ITEMS]
	await compare(title, 1.5, Match.new.bind(CLIENTS, ITEMS), Match.new.bind(0, ITEMS))
	if kilobits > 0.0:
		report("  Sent to a client", kilobits, 256.0, " kbit/s")


## The baseline is also our control, and its own control is a level with no items.
func time_in_turn(ours: Callable, baseline: Callable) -> Array:
	var empty: float = await play(Match.new(0, 0), time_frame)
	var costs := [[], []]
	for turn in rounds:
		var physics: float = await play(baseline.call(), time_frame)
		costs[0].append(await play(ours.call(), _time_match) - physics)
		costs[1].append(physics - empty)
	return costs


func _time_match(game: Match) -> float:
	var time := await time_frame(game)
	kilobits = game.get_kilobits()
	return time
