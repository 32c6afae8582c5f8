extends Benchmark
## [code]--clients[/code] clients of the server at [code]--port[/code]. Each has only its own pawn,
## and waves both hands.

const Lockstep := preload("../lockstep.gd")
const Loopback := preload("../loads/loopback.gd")
const Match := preload("../loads/match.gd")

const JOINS_A_TICK := 2

var _hands: Array[Node3D] = []
var _missing := Options.read("clients").to_int()
var _time := 0.0


func run() -> void:
	await Lockstep.follow(get_tree())


func _physics_process(delta: float) -> void:
	for i in mini(_missing, JOINS_A_TICK):
		_missing -= 1
		_add_client(Options.read("port").to_int())
	_time += delta
	for i in _hands.size():
		_hands[i].position = Vector3(0.3 * cos(_time + i), 1.3 + 0.3 * sin(_time + i), -0.5)


func _add_client(port: int) -> void:
	var client := Machine.create_under(self, false)
	var caller := Loopback.call_server(port)
	client.api.multiplayer_peer = caller
	var level := Node3D.new()
	level.name = "Level"
	var pawn: Node3D = Match.PAWN.instantiate()
	pawn.name = "Player%d" % caller.get_unique_id()
	pawn.position.x = _hands.size()
	pawn.set_multiplayer_authority(caller.get_unique_id())
	level.add_child(pawn)
	client.root.add_child(level)
	_hands.append_array([pawn.get_node("Left"), pawn.get_node("Right")])
