extends Benchmark
## Compares the bytes for 100 tumbling items with those of a [MultiplayerSynchronizer] each.
##
## Each side has its own ENet link. The synchronizers send the position and quaternion of plain
## nodes that copy the server's crates.

signal finished

const LoopbackPair := preload("loads/loopback_pair.gd")

const ITEMS := 100
const RATE := 30
const WARM_UP_TICKS := 120
const MEASURED_TICKS := 600
const GOAL := 0.25
## How many ticks old a pose that a client shows may be.
const MEMORY := 20
## In metres and radians. A client draws straight lines through the bounces between two updates.
const TOLERANCE := Vector2(0.02, 0.05)

var _random := RandomNumberGenerator.new()
var _addon: LoopbackPair
var _stock: LoopbackPair
var _ticks := 0
var _stock_updates := 0
## The poses of all crates in each of the last ticks.
var _history: Array[Array] = []
var _travel := 0.0
## For each pair, the sum of its client's errors in position and angle.
var _errors := {}


func run() -> void:
	_random.seed = 1
	get_tree().multiplayer_poll = false
	_addon = LoopbackPair.new(self)
	_stock = LoopbackPair.new(self)
	# The ratio must not come from a budget that holds updates back.
	ProjectSettings.set_setting("interaction_system/limits/stream_budget", 1e6)
	for i in ITEMS:
		_add_item(i)
	for pair in [_addon, _stock]:
		_errors[pair] = Vector2.ZERO
		pair.open()
	await finished


func _physics_process(delta: float) -> void:
	# ENet runs on real time.
	OS.delay_usec(roundi(delta * 1e6))
	_toss()
	_addon.poll()
	# A synchronizer sends at every poll. Its own interval would be rounded up to whole frames.
	if Engine.get_physics_frames() % roundi(Engine.physics_ticks_per_second / float(RATE)) == 0:
		_stock.poll()
	if not (_addon.is_open() and _stock.is_open()) or _addon.is_throttled():
		return
	_ticks += 1
	if _ticks == WARM_UP_TICKS:
		_addon.take_sent_bytes()
		_stock.take_sent_bytes()
		_stock_updates = 0
	elif _ticks > WARM_UP_TICKS:
		_compare()
	if _ticks == WARM_UP_TICKS + MEASURED_TICKS:
		_report()


func _add_item(index: int) -> void:
	var settings := {
		name = "Item%d" % index, position = Vector3(index % 10, 0.5, floori(index / 10.0)) * 2.0
	}
	for machine in [_addon.server, _addon.client]:
		var crate := StageCase.CRATE.instantiate()
		Stage.apply(crate, settings.merged({gravity_scale = 1.0}))
		machine.level.add_child(crate)
	for machine in [_stock.server, _stock.client]:
		var synchronizer := MultiplayerSynchronizer.new()
		synchronizer.name = "Synchronizer"
		synchronizer.replication_config = SceneReplicationConfig.new()
		for property in [^".:position", ^".:quaternion"]:
			synchronizer.replication_config.add_property(property)
		synchronizer.synchronized.connect(func(): _stock_updates += 1)
		var copy := Node3D.new()
		Stage.apply(copy, settings)
		copy.add_child(synchronizer)
		machine.level.add_child(copy)


## Throws each crate up again as it nears the floor, and has its copy follow it.
func _toss() -> void:
	var crates := _items_of(_addon.server)
	var copies := _items_of(_stock.server)
	for i in ITEMS:
		var crate: RigidBody3D = crates[i]
		if crate.position.y < 0.4 and crate.linear_velocity.y <= 0.0:
			crate.linear_velocity = _roll(1.0) + Vector3(0, 5, 0)
			crate.angular_velocity = _roll(5.0)
		copies[i].transform = crate.transform
	_history.push_front(crates.map(func(crate): return crate.transform))
	_history.resize(mini(_history.size(), MEMORY))


## Measures how far each client's items are from the paths that the server's have just taken.
func _compare() -> void:
	for i in ITEMS:
		_travel += _history[0][i].origin.distance_to(_history[1][i].origin)
	for pair: LoopbackPair in _errors:
		var i := _ticks % ITEMS
		_errors[pair] += _find_error(_items_of(pair.client)[i].transform, i)


func _find_error(shown: Transform3D, index: int) -> Vector2:
	var best := Vector2.INF
	for age in _history.size() - 1:
		for step in 10:
			var pose: Transform3D = _history[age][index].interpolate_with(
				_history[age + 1][index], step / 10.0
			)
			var turn := pose.basis.get_rotation_quaternion()
			var error := Vector2(
				pose.origin.distance_to(shown.origin),
				turn.angle_to(shown.basis.get_rotation_quaternion())
			)
			if (error / TOLERANCE).length() < (best / TOLERANCE).length():
				best = error
	return best


func _report() -> void:
	var duration := MEASURED_TICKS / float(Engine.physics_ticks_per_second)
	var updates := ITEMS * RATE * duration
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	var speed := _travel / ITEMS / duration
	print("%d items at %.1f m/s for %.0f s, physics engine %s" % [ITEMS, speed, duration, engine])
	print("Synchronizer updates received: %d of %d" % [_stock_updates, updates])
	var bytes := {}
	var followed := absf(_stock_updates / updates - 1.0) < 0.02
	for pair: LoopbackPair in _errors:
		bytes[pair] = pair.take_sent_bytes()
		var error: Vector2 = _errors[pair] / MEASURED_TICKS
		followed = followed and error.x < TOLERANCE.x and error.y < TOLERANCE.y
		var title := "ManipulationNode" if pair == _addon else "MultiplayerSynchronizer"
		var cost := "%7d B/s, %5.2f B an update" % [bytes[pair] / duration, bytes[pair] / updates]
		print(
			(
				"%-24s%s; mean error %.1f mm, %.2f°"
				% [title, cost, 1000 * error.x, rad_to_deg(error.y)]
			)
		)
	var ratio: float = bytes[_addon] / float(bytes[_stock])
	report("Bytes for 100 tumbling items", ratio, GOAL, "×")
	check("both clients to follow the items", followed)
	set_physics_process(false)
	_addon.close()
	_stock.close()
	finished.emit()


func _items_of(machine: Machine) -> Array:
	return machine.level.get_children().slice(1)


func _roll(most: float) -> Vector3:
	return (Vector3(_random.randf(), _random.randf(), _random.randf()) * 2.0 - Vector3.ONE) * most
