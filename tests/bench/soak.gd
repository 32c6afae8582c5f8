extends Benchmark
## An hour of a match with 8 bots on a lossy link. Memory and objects must not grow.

const Bot := preload("loads/bot.gd")

const BOTS := 8
const MINUTES := 60
## By then every cache and list has reached its size.
const WARM_UP_MINUTES := 10
const TICKS_A_STEP := 15
const SPAWNED := 8

var _stage := Stage.new()
var _random := RandomNumberGenerator.new()
var _bots: Array[Bot] = []
var _spawned: Array[String] = []
var _spawns := 0
var _dockings := 0


func run() -> void:
	_random.seed = 1
	_build()
	var readings := []
	for minute in MINUTES:
		for step in roundi(60.0 * Engine.physics_ticks_per_second / TICKS_A_STEP):
			for bot in _bots:
				bot.step()
			if step % 8 == 0:
				_respawn()
			await frames(TICKS_A_STEP)
		InteractionSystem.reset_all(_stage.server.level)
		var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
		readings.append([get_resident_bytes() / 1e6, objects])
	_report(readings.slice(WARM_UP_MINUTES))
	_stage.shut_down()


func _build() -> void:
	add_child(_stage)
	_stage.host()
	var level := _stage.server.level
	for i in 16:
		_stage.place(
			StageCase.CRATE,
			level,
			{position = cell(i, 4, 1.5) + Vector3.UP * 0.2, gravity_scale = 1.0}
		)
	for i in 4:
		_stage.place(StageCase.DOOR, level, {position = Vector3(3.0 * i, 1.0, -4.0)})
		var dock: Dock = _stage.place(
			func(): return Dock.new(),
			level,
			{position = Vector3(-3.0, 0.5, 2.0 * i), required_group = &""}
		)
		dock.occupant_changed.connect(func(occupant): _dockings += int(occupant != null))
	for i in BOTS:
		var machine := _stage.add_client(Wire.new(0.03, 0.01, 0.02))
		var pawn: Pawn = _stage.place(
			StageCase.PAWN, machine.level, {player = machine.id, position = Vector3(i, 0.0, 8.0)}
		)
		_bots.append(Bot.new(_stage, pawn, machine, _random))


## As a game's own spawner would: on every machine, under a new name.
func _respawn() -> void:
	_spawns += 1
	_spawned.append("Spawned%d" % _spawns)
	var oldest: String = _spawned.pop_front() if _spawned.size() > SPAWNED else ""
	for machine in _stage.machines:
		var crate := StageCase.CRATE.instantiate()
		Stage.apply(
			crate,
			{name = _spawned[-1], position = Vector3(_spawns % 7, 2.0, 6.0), gravity_scale = 1.0}
		)
		machine.level.add_child(crate)
		if oldest:
			machine.level.get_node(oldest).queue_free()


func _report(readings: Array) -> void:
	var counts := {
		docked = _dockings, spawned = _spawns, joined = 0, used = 0, grabbed = 0, released = 0
	}
	for bot in _bots:
		counts.joined += bot.joins
		counts.used += bot.granted[InteractionSystem.ACTION_INTERACT]
		counts.grabbed += bot.granted[InteractionSystem.ACTION_GRAB]
		counts.released += bot.granted[InteractionSystem.ACTION_RELEASE]
	print("%d simulated minutes with %d bots: %s" % [MINUTES, BOTS, counts])
	check("hundreds of each deed", counts.values().min() >= 200)
	for index in 2:
		var values := readings.map(func(reading): return reading[index])
		var ends := [values.slice(0, 10), values.slice(-10)].map(median)
		var title: String = [
			"  Memory, in MB, at the end against early", "  Objects, at the end against early"
		][index]
		report(title, ends[1] / maxf(ends[0], 1.0), 1.02, "×", "from %.1f to %.1f" % ends)
