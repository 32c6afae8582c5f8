extends BenchLoad
## Doors with mass that stand ajar, each beside a crate, and two hands with a crate in reach.

const DOOR := preload("res://addons/interaction_system/profiles/door.tres")

var _count: int
var _doors: Array[ManipulationNode] = []


func _init(count: int) -> void:
	_count = count


func _ready() -> void:
	var pawn := add_pawn(Vector3.UP * 0.05)
	for i in _count:
		add_crate(not is_control, Benchmark.cell(i, 30, 3.0))
	for side in 2:
		add_hand(pawn, not is_control, Vector3.RIGHT * 3.0 * side)
	for i in _count:
		var door := add_crate(not is_control, Benchmark.cell(i, 30, 3.0) + Vector3.BACK * 0.7)
		if not is_control:
			_doors.append(door.get_child(-1))
			_doors[i].profile = DOOR
			_doors[i].set_handle_value.call_deferred(0.5)


func is_done() -> bool:
	var is_ajar := func(door: ManipulationNode):
		return is_equal_approx(door.get_handle_value(), 0.5)
	return _doors.all(is_ajar) and hands[1].get_focused_target() == crates[1]
