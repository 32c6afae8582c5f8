class_name BenchLoad
extends Node3D
## A level with bodies, and hands that circle in every frame.

const RADIUS := 0.05

## The same bodies and moving hands, and none of the work.
var is_control := false
## Microseconds that the load has spent on keeping itself going, and that its control does not.
var left_out := 0
var hands: Array[Node3D] = []
var crates: Array[RigidBody3D] = []

var _homes := PackedVector3Array()
var _time := 0.0


func _process(delta: float) -> void:
	_time += delta
	var offset := Vector3(cos(3.0 * _time), sin(3.0 * _time), 0.0) * RADIUS
	for i in hands.size():
		hands[i].position = _homes[i] + offset


## Called after the warm-up. [method is_done] is about the frames from here on.
func begin() -> void:
	pass


func is_done() -> bool:
	return false


## What to share a count out over, as in [code]{"a hand": 64}[/code].
func get_units() -> Dictionary:
	return {}


func add_pawn(at: Vector3) -> Node3D:
	var pawn := Node3D.new()
	pawn.position = at
	add_child(pawn)
	return pawn


## With [param real], a near hand that otherwise has the default settings.
func add_hand(pawn: Node3D, real: bool, at := Vector3.ZERO) -> void:
	var hand := InteractorNode.new() if real else Node3D.new()
	if real:
		hand.search_mode = InteractorNode.SEARCH_NEAR
	hand.position = at + Vector3.RIGHT * RADIUS
	pawn.add_child(hand)
	hands.append(hand)
	_homes.append(at)


func add_crate(real: bool, at: Vector3) -> RigidBody3D:
	return add_body(Benchmark.CRATE if real else Benchmark.PLAIN_CRATE, at)


func add_body(scene: PackedScene, at: Vector3) -> RigidBody3D:
	var crate: RigidBody3D = scene.instantiate()
	crate.position = at
	add_child(crate)
	crate.owner = self
	crates.append(crate)
	return crate
