extends FrameCost

const Springs := preload("loads/springs.gd")


func run() -> void:
	await compare("64 spring holds", 2.0, Springs.new.bind(true), Springs.new.bind(false))
