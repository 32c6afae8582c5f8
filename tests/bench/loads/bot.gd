extends RefCounted
## A player who walks up to things, takes, throws, docks and uses them, and comes and goes.

## What the server has granted, by [code]InteractionSystem.ACTION_[/code].
var granted := [0, 0, 0]
var joins := 0

var _stage: Stage
var _random: RandomNumberGenerator
var _machine: Machine
var _pawn: Pawn
var _plan: Callable


func _init(stage: Stage, pawn: Pawn, machine: Machine, random: RandomNumberGenerator) -> void:
	_stage = stage
	_pawn = pawn
	_machine = machine
	_random = random
	pawn.hand.action_completed.connect(_count)


## Each step waits for the server to have seen the last.
func step() -> void:
	_machine.wire.up.history.clear()
	_machine.wire.down.history.clear()
	if not _machine.is_online():
		_join()
	elif _plan:
		_plan.call()
		_plan = Callable()
	elif _random.randf() < 0.01:
		_machine.hang_up()
	elif _pawn.hand.has_requested_grip():
		_get_rid_of(_pawn.hand.get_held_target())
	else:
		var things := _machine.level.get_children().filter(func(node): return node is Prop)
		var thing: Prop = things[_random.randi() % things.size()]
		_face(thing.global_position)
		_plan = _pawn.hand.request_grab if thing.manipulation else _pawn.hand.request_interaction


func _get_rid_of(item: Node3D) -> void:
	if item and _random.randf() < 0.5:
		var docks := _machine.level.get_children().filter(func(node): return node is Dock)
		var dock: Dock = docks[_random.randi() % docks.size()]
		_pawn.position += dock.global_position - item.global_position
		_plan = _pawn.hand.request_release
	else:
		var homeward := (Vector3.UP * 3.0 - _pawn.position).normalized()
		_pawn.hand.request_release(homeward * 4.0, Vector3.ONE)


func _face(point: Vector3) -> void:
	var away := Vector3.FORWARD.rotated(Vector3.UP, _random.randf() * TAU) * 1.5
	_pawn.position = Vector3(point.x, 0.0, point.z) + away
	_pawn.aim_at(point)


func _join() -> void:
	joins += 1
	_plan = Callable()
	_stage.link.unplug(_machine.id, _machine.wire)
	var wire := Wire.new(0.03, 0.01, 0.02)
	_machine.plug_in(_stage.link.connect_client(wire), wire)
	for machine in _stage.machines:
		_stage.copy(_pawn, machine).player = _machine.id


func _count(_target: Node3D, action: int, accepted: bool, _reason: int) -> void:
	granted[action] += int(accepted)
