extends Benchmark
## The clients of the server benchmark. Each has only its own pawn, and waves both hands.
##
## The command line ends in the server's port and how many there are.

const Match := preload("loads/match.gd")

## It stops by itself if the server fails to end it.
const SECONDS := 60.0

var _hands: Array[Node3D] = []
var _time := 0.0


func run() -> void:
	Engine.max_fps = Engine.physics_ticks_per_second
	var arguments := OS.get_cmdline_user_args()
	for i in arguments[-1].to_int():
		_add_client(arguments[-2].to_int())
		await frames(2)
	await get_tree().create_timer(SECONDS).timeout


func _physics_process(delta: float) -> void:
	_time += delta
	for i in _hands.size():
		_hands[i].position = Vector3(0.3 * cos(_time + i), 1.3 + 0.3 * sin(_time + i), -0.5)


func _add_client(port: int) -> void:
	var client := Machine.create_under(self, false)
	var caller := ENetMultiplayerPeer.new()
	caller.set_bind_ip(Match.ADDRESS)
	caller.create_client(Match.ADDRESS, port)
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
