class_name PawnMirror
extends RefCounted
## Shows each pawn's transform to the other machines, late by the lag between them.
##
## It stands for a game's own player synchronizer. It goes around the link, so that the bytes
## counted there are all the addon's.

const MEMORY := 120
## A pawn that moves this many metres at once is not drawn on its way.
const JUMP := 2.0

## For each pawn's name, its transforms on its player's machine, newest first.
var _trails: Dictionary[StringName, Array] = {}


func update(machines: Array[Machine], delta: float) -> void:
	var online := machines.filter(func(machine: Machine): return machine.is_online())
	for source: Machine in online:
		for pawn in source.level.get_children():
			if pawn is Pawn and pawn.player == source.id:
				_show(pawn, source, online, delta)


func _show(pawn: Pawn, source: Machine, viewers: Array, delta: float) -> void:
	var trail: Array = _trails.get_or_add(pawn.name, [])
	trail.push_front(pawn.transform)
	trail.resize(mini(trail.size(), MEMORY))
	for viewer: Machine in viewers:
		var copy: Node3D = viewer.level.get_node_or_null(NodePath(pawn.name))
		if viewer != source and copy:
			var age := ceili((_get_lag(source) + _get_lag(viewer)) / delta - 0.001) - 1
			var seen: Transform3D = trail[clampi(age, 0, trail.size() - 1)]
			if copy.transform != seen:
				var jumped := copy.position.distance_to(seen.origin) > JUMP
				copy.transform = seen
				if jumped:
					copy.reset_physics_interpolation()


func _get_lag(machine: Machine) -> float:
	return machine.wire.lag if machine.wire else 0.0
