extends RefCounted
## A level of crates that is the same in every process, and keeps them tumbling.

const SIDE := 60.0
## Each crate is looked at once in this many ticks.
const PATROL := 12

## It belongs under the root, and whoever puts it there frees it.
var level: Node3D = Stage.LEVEL.instantiate()
var crates: Array[RigidBody3D] = []

var _random := RandomNumberGenerator.new()
var _ticks := 0


## Where the [param index]th of [param count] things lies, if they are spread evenly.
static func spread(index: int, count: int) -> Vector3:
	var row := ceili(sqrt(count))
	return Benchmark.cell(index, row, SIDE / row)


func _init(scene: PackedScene, count: int) -> void:
	_random.seed = 1
	for i in count:
		var crate: RigidBody3D = scene.instantiate()
		var place := spread(i, count) + Vector3.UP * _random.randf_range(0.1, 2.0)
		Stage.apply(
			crate, {name = str(i), position = place, gravity_scale = 1.0, can_sleep = false}
		)
		level.add_child(crate)
		crate.owner = level
		crates.append(crate)


## Throws up the crates that have nearly settled. Call it in every tick.
func toss() -> void:
	_ticks += 1
	for i in range(_ticks % PATROL, crates.size(), PATROL):
		var crate := crates[i]
		if crate.position.y < 0.1 and crate.linear_velocity.length() < 1.0:
			var sideways := Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU)
			crate.linear_velocity = sideways * 2.0 + Vector3.UP * _random.randf_range(2.0, 5.0)
			crate.angular_velocity = sideways * 5.0
