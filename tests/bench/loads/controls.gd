extends BenchLoad
## Push buttons and climbable rungs that nobody works, and two hands with a crate in reach.

var _count: int


func _init(count: int) -> void:
	_count = count


func _ready() -> void:
	var pawn := add_pawn(Vector3.UP * 0.05)
	for side in 2:
		add_crate(not is_control, Benchmark.cell(side, 30, 3.0))
		add_hand(pawn, not is_control, Vector3.RIGHT * 3.0 * side)
	for i in 2 * _count:
		var body := StaticBody3D.new()
		var shape := CollisionShape3D.new()
		shape.shape = BoxShape3D.new()
		shape.shape.size = Vector3(0.04, 0.04, 0.02)
		body.add_child(shape)
		body.position = Benchmark.cell(i, 45, 0.5) + Vector3.BACK * 2.0
		if not is_control:
			body.add_child(InteractionPushButton.new() if i % 2 else InteractionClimbable.new())
		add_child(body)


func is_done() -> bool:
	return hands[1].get_focused_target() == crates[1]
