extends FrameCost

const Holding := preload("loads/holding.gd")


func run() -> void:
	var baseline := func(): return Holding.new(1, false)
	await compare("64 items in one hand each", 2.5, func(): return Holding.new(1, true), baseline)
	await compare("32 items in two hands each", 2.5, func(): return Holding.new(2, true), baseline)
