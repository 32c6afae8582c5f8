extends Benchmark
## A server with [code]--items[/code] tumbling items. Its greeting is its port.

const Lockstep := preload("../lockstep.gd")
const Loopback := preload("../loads/loopback.gd")
const Yard := preload("../loads/yard.gd")

## A client may come before the last is known to have gone.
const CLIENTS := 8

var _yard := Yard.new(CRATE, Options.read("items").to_int())


func run() -> void:
	# The default budget would send a client only a fifth of the moves.
	ProjectSettings.set_setting("interaction_system/limits/stream_budget", 1e6)
	get_tree().root.add_child(_yard.level)
	var listener := Loopback.listen(CLIENTS)
	multiplayer.multiplayer_peer = listener
	multiplayer.peer_connected.connect(func(peer): Loopback.lift_throttle(listener, peer))
	await Lockstep.follow(get_tree(), str(listener.host.get_local_port()))


func _physics_process(_delta: float) -> void:
	_yard.toss()
