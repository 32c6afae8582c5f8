extends BenchLoad
## Items, docks and interactables that nothing touches, and two hands with an item in reach.

var _items: int
var _fixtures: int


func _init(items: int, fixtures: int) -> void:
	_items = items
	_fixtures = fixtures


func _ready() -> void:
	var pawn := add_pawn(Vector3.UP * 0.05)
	for side in 2:
		add_hand(pawn, not is_control, Vector3.RIGHT * side)
	for i in _items:
		add_crate(not is_control, Benchmark.cell(i, 100, 1.0))
	for i in _fixtures:
		var place := Benchmark.cell(i, 30, 3.0) + Vector3(0.5, 2.0, 0.5)
		var dock := Node3D.new() if is_control else Dock.new()
		dock.position = place + Vector3.UP
		add_child(dock)
		var button := add_crate(false, place)
		button.freeze = true
		if not is_control:
			button.add_child(InteractableNode.new())


func is_done() -> bool:
	return hands[0].get_focused_target() == crates[0] and hands[1].get_focused_target() == crates[1]
