extends RefCounted
## What a game does to its tree and its connections, at random.

const Arena := preload("arena.gd")
const Calls := preload("calls.gd")
const MOST_COPIES := 3

## The nodes whose methods or signals are running, which Godot does not allow to be freed.
var running: Array = []

var _arena: Arena
var _stage: Stage
var _calls: Calls
var _on_copy: Callable
## For each node that is out of the tree, its parent.
var _parents := {}


func _init(arena: Arena, stage: Stage, calls: Calls, on_copy: Callable) -> void:
	_arena = arena
	_stage = stage
	_calls = calls
	_on_copy = on_copy


func cause_one() -> void:
	var all := [_take_out, _take_out, _reparent, _reparent, _copy, _pause, _disable, _move]
	var rare: Callable = _calls.pick([_free, _reconnect, put_back, put_back, put_back, put_back])
	_calls.pick(all + [rare, rare, rare]).call()


func put_back() -> void:
	while _parents:
		var id: int = _parents.keys()[-1]
		var parent = _parents[id]
		_parents.erase(id)
		if is_instance_id_valid(id):
			parent.add_child(instance_from_id(id))
	for key in _arena.keys:
		for part in _everywhere(key).map(Arena.part.bind("ManipulationNode")):
			if part:
				part.process_mode = Node.PROCESS_MODE_INHERIT


func seat_players() -> void:
	for player in _stage.machines.size():
		for pawn: Pawn in _everywhere("pawn%d" % player):
			pawn.player = _stage.machines[player].id


## Its copies on all machines, or none if one of them lacks it.
func _everywhere(key: String) -> Array:
	var nodes := _stage.machines.map(func(machine): return _arena.node(key, machine))
	return nodes if null not in nodes else []


func _free() -> void:
	var key: String = _calls.pick(_arena.keys)
	var nodes := _everywhere(key)
	for node: Node in nodes if key in _arena.spawned else nodes.slice(0, 1):
		var is_inside := func(part):
			return is_instance_valid(part) and part is Node and part in Arena.components(node)
		if running.any(is_inside) or _calls.pick([true, false]):
			node.queue_free()
		else:
			node.free()


## On every machine, or on one alone.
func _take_out() -> void:
	var nodes := _everywhere(_calls.pick(_arena.keys + ["chunk", "chunk", "wall", "shelf"]))
	for node: Node in _calls.pick([nodes, nodes, [_calls.pick(nodes)]]) if nodes else []:
		if node.get_parent():
			_parents[node.get_instance_id()] = node.get_parent()
			node.get_parent().remove_child(node)


func _reparent() -> void:
	var nodes := _everywhere(_calls.pick(_arena.keys.filter(func(key): return key != "ragdoll")))
	var parents := _everywhere(_calls.pick(["shelf", "chunk"]))
	if nodes and (nodes + parents).all(func(node: Node): return node.is_inside_tree()):
		for index in nodes.size():
			nodes[index].reparent(parents[index])


## Each machine duplicates or packs its own node, as after an RPC.
func _copy() -> void:
	var key: String = _calls.pick(["crate", "weight", "stone", "spear"])
	# The crate has nodes of the level under it, which packing it would leave out.
	var packs: bool = key != "crate" and _calls.pick([true, false])
	var nodes := _everywhere(key) if _arena.spawned.size() < MOST_COPIES else []
	var title := "%s copy %d" % [key, _arena.spawned.size()]
	for index in nodes.size():
		var saved := PackedScene.new()
		if packs:
			saved.pack(nodes[index])
		var copy: Node3D = saved.instantiate() if packs else nodes[index].duplicate()
		copy.name = title
		copy.position = Vector3(-3.0 + title.to_int(), 0.6, 3.5)
		_stage.machines[index].level.add_child(copy)
		_arena.add_copy(title, _stage.machines[index], copy)
		_on_copy.call(copy)


func _pause() -> void:
	# GodotPhysics3D logs errors of its own when a pause ends within a tick.
	if not Engine.is_in_physics_frame():
		_stage.get_tree().paused = _calls.pick([true, false, false, false])


func _disable() -> void:
	for node: Node in _everywhere(_calls.pick(_arena.keys)):
		var part := Arena.part(node, "ManipulationNode")
		if part:
			part.process_mode = Node.PROCESS_MODE_DISABLED


func _move() -> void:
	var key: String = _calls.pick(_arena.keys)
	var item := _arena.node(key, _stage.server)
	if item is RigidBody3D and item.is_inside_tree():
		item.global_position = Vector3.UP * 1.2 + _calls.vector(0.9)


func _reconnect() -> void:
	var machine: Machine = _calls.pick(_stage.machines)
	if machine != _stage.server and machine.is_online():
		machine.hang_up()
		var later := _stage.create_tween().set_pause_mode(Tween.TWEEN_PAUSE_PROCESS)
		later.tween_callback(_join_again.bind(machine)).set_delay(0.5)


func _join_again(machine: Machine) -> void:
	_stage.link.unplug(machine.id, machine.wire)
	var wire := Wire.new(0.03, 0.02, 0.05)
	machine.plug_in(_stage.link.connect_client(wire), wire)
	seat_players()


## For a machine whose level is as its scene has it, and has heard nothing yet.
func join_afresh(machine: Machine) -> void:
	machine.hang_up()
	await _stage.create_tween().tween_interval(0.5).finished
	_join_again(machine)
