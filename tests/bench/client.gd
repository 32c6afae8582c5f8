extends FrameCost
## What it costs a client to show a server's moving items, sockets included.

const Lockstep := preload("lockstep.gd")
const Watching := preload("loads/watching.gd")

## It runs beside the baseline and the controls too, so that all find their caches as cold.
var _host: Lockstep


func run() -> void:
	rounds = 5
	samples = 5
	warm_up_frames = 48
	_host = Lockstep.new("host", {items = Watching.ITEMS})
	var title := "A client shown %d moving items" % Watching.ITEMS
	await compare(title, 1.5, Watching.new.bind(_host.greeting.to_int()), Watching.new.bind(0))
	set_physics_process(false)
	_host = null


func _physics_process(_delta: float) -> void:
	_host.step()
