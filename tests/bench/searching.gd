extends FrameCost

const Searching := preload("loads/searching.gd")


func run() -> void:
	await _compare("64 idle hands", 1.0, false)
	# Its frames are long enough to need fewer.
	samples = 3
	await _compare("64 crowded hands", 0.25, true)


func _compare(title: String, limit: float, crowded: bool) -> void:
	await compare(
		title, limit, Searching.new.bind(crowded, true), Searching.new.bind(crowded, false)
	)
