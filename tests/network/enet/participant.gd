extends Node
## One process of a match over ENet on the loopback address. With a port as its argument it is a
## client, and without one the server.
##
## Both clients ask for the crate, and the winner lifts and throws it. Every process then prints a
## line of JSON about what it saw, and quits. The server first prints its port in the same way.

const ADDRESS := "127.0.0.1"
const TIME_LIMIT := 30.0

var _errors := ErrorLog.new()
var _report := {answers = [], highest_held = 0.0}
var _pawn: Pawn
var _answered := 0

@onready var _crate: Node3D = $Crate


func _ready() -> void:
	OS.add_logger(_errors)
	Engine.max_fps = 60
	get_tree().create_timer(TIME_LIMIT).timeout.connect(get_tree().quit.bind(1))
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		peer.create_server(0, 2)
		multiplayer.multiplayer_peer = peer
		print(JSON.stringify({port = peer.host.get_local_port()}))
		_direct()
	else:
		peer.create_client(ADDRESS, int(arguments[0]))
		multiplayer.multiplayer_peer = peer
		multiplayer.server_disconnected.connect(get_tree().quit)


func _process(_delta: float) -> void:
	if _crate.manipulation.get_hand_count() > 0:
		_report.highest_held = maxf(_report.highest_held, _crate.position.y)


func _exit_tree() -> void:
	OS.remove_logger(_errors)


func _direct() -> void:
	await _until(func(): return multiplayer.get_peers().size() == 2)
	_take_seats.rpc(multiplayer.get_peers())
	await _wait(0.3)
	_ask.rpc()
	await _until(func(): return _answered == 2)
	_carry_and_throw.rpc()
	await _crate.manipulation.grip_ended
	await _wait(0.2)
	await _until(func(): return _crate.sleeping)
	await _wait(0.5)
	_print_report.rpc()
	await _until(func(): return _answered == 4)
	get_tree().quit()


@rpc("call_local", "reliable")
func _take_seats(players: PackedInt32Array) -> void:
	for i in 2:
		var pawn: Pawn = [$West, $East][i]
		pawn.player = players[i]
		if pawn.is_multiplayer_authority():
			_pawn = pawn
			_pawn.aim_at(_crate.position)


@rpc("reliable")
func _ask() -> void:
	_pawn.hand.action_completed.connect(func(...answer: Array): _report.answers.append(answer[3]))
	_pawn.hand.request_grab()
	await _pawn.hand.action_completed
	_acknowledge.rpc_id(1)


@rpc("reliable")
func _carry_and_throw() -> void:
	if _pawn.hand.get_held_target():
		await create_tween().tween_property(_pawn.camera, "rotation:x", 0.0, 0.4).finished
		await _wait(0.3)
		_pawn.hand.request_release(Vector3(0, 1, -3), Vector3(0.5, 0, 0))


@rpc("call_local", "reliable")
func _print_report() -> void:
	_report.rest = var_to_str(_crate.global_transform)
	_report.hands = _crate.manipulation.get_hand_count()
	_report.engine = ProjectSettings.get_setting("physics/3d/physics_engine")
	_report.errors = _errors.take()
	print(JSON.stringify(_report))
	if not multiplayer.is_server():
		_acknowledge.rpc_id(1)


@rpc("any_peer", "reliable")
func _acknowledge() -> void:
	_answered += 1


func _until(condition: Callable) -> void:
	while not condition.call():
		await get_tree().process_frame


func _wait(duration: float) -> void:
	await get_tree().create_timer(duration).timeout
