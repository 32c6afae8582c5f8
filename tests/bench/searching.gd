extends FrameCost

const Searching := preload("loads/searching.gd")


func run() -> void:
	for row in [
		["64 near hands among 20 items each", 0.2, true], ["64 near hands with none", 0.5, false]
	]:
		await compare(
			row[0],
			row[1],
			func(): return Searching.new(row[2], true),
			func(): return Searching.new(row[2], false)
		)
