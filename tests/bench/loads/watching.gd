extends BenchLoad
## Items that tumble as a server says, or frozen bodies that a script moves between given poses.

const Loopback := preload("loopback.gd")
const Yard := preload("yard.gd")

const ITEMS := 500
## The script's poses go round in a loop.
const POSES := 12
const POSES_A_SECOND := 10.0
## An item may lie still for a moment before it is tossed again.
const LEAST_SHARE_MOVING := 0.9

var _port: int
var _yard: Yard
## For each moment, the pose of every item.
var _poses: Array[Array] = []
var _at_begin := []


## With no [param port] to find the server at, the script moves the bodies.
func _init(port: int) -> void:
	_port = port


func _ready() -> void:
	var real := _port != 0 and not is_control
	_yard = Yard.new(Benchmark.CRATE if real else Benchmark.PLAIN_CRATE, ITEMS)
	crates = _yard.crates
	if real:
		multiplayer.multiplayer_peer = Loopback.call_server(_port)
	else:
		for crate in crates:
			crate.freeze = true
		_make_poses()
	get_tree().root.add_child(_yard.level)
	set_process(not real and not is_control)


func _exit_tree() -> void:
	_yard.level.free()
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _process(delta: float) -> void:
	_time += delta * POSES_A_SECOND
	var from: Array[Transform3D] = _poses[floori(_time) % POSES]
	var to: Array[Transform3D] = _poses[(floori(_time) + 1) % POSES]
	var weight := fmod(_time, 1.0)
	for i in ITEMS:
		crates[i].global_transform = from[i].interpolate_with(to[i], weight)


func get_units() -> Dictionary:
	return {"an item": ITEMS}


func begin() -> void:
	_at_begin = _get_poses()


## Every item has moved, and not by its own physics, and nearly all do so in a single frame.
func is_done() -> bool:
	var before := _get_poses()
	await get_tree().process_frame
	return (
		crates.all(func(crate): return crate.freeze)
		and _count_moved_since(_at_begin) == ITEMS
		and _count_moved_since(before) >= LEAST_SHARE_MOVING * ITEMS
	)


func _make_poses() -> void:
	for moment in POSES:
		var angle := TAU * moment / POSES
		var hop := Transform3D(Basis(Vector3.RIGHT, angle), Vector3(cos(angle), sin(angle), 0) / 2)
		var poses: Array[Transform3D] = []
		poses.assign(crates.map(func(crate): return crate.transform * hop))
		_poses.append(poses)


func _get_poses() -> Array:
	return crates.map(func(crate): return crate.transform)


func _count_moved_since(poses: Array) -> int:
	return range(ITEMS).filter(func(i): return crates[i].transform != poses[i]).size()
