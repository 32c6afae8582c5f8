extends FrameCost

const Resting := preload("loads/resting.gd")


func run() -> void:
	rounds = 5
	var large := func(): return Resting.new(10_000, 1000)
	await compare(
		"12,000 resting things against 300", 1.2, large, func(): return Resting.new(100, 100)
	)
