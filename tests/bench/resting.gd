extends FrameCost

const Controls := preload("loads/controls.gd")
const Doors := preload("loads/doors.gd")
const Resting := preload("loads/resting.gd")
const Stowed := preload("loads/stowed.gd")


func run() -> void:
	rounds = 5
	var large := func(): return Resting.new(10_000, 1000)
	await compare(
		"12,000 resting things against 300", 1.2, large, func(): return Resting.new(100, 100)
	)
	await compare(
		"10,000 stowed items against 100",
		1.2,
		func(): return Stowed.new(10_000),
		func(): return Stowed.new(100)
	)
	await compare("1,000 resting doors against 10", 1.2, Doors.new.bind(1000), Doors.new.bind(10))
	await compare(
		"1,000 buttons and climbables against 10",
		1.2,
		Controls.new.bind(1000),
		Controls.new.bind(10)
	)
