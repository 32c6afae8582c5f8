extends BenchLoad
## 64 hands that hold direct items, or that a script moves 64 frozen bodies with.

const HANDS := 64
const SPAN := 0.2

var _hands_an_item: int
var _uses_addon: bool


func _init(hands_an_item: int, uses_addon: bool) -> void:
	_hands_an_item = hands_an_item
	_uses_addon = uses_addon


func _ready() -> void:
	var real := _uses_addon and not is_control
	for i in range(0, HANDS, _hands_an_item):
		var pawn := add_pawn(Benchmark.cell(i, 8, 5.0))
		add_crate(real, pawn.position + Vector3.RIGHT * RADIUS).freeze = true
		for side in _hands_an_item:
			add_hand(pawn, real, Vector3.BACK * SPAN * (side - 0.5))
	if real:
		for hand in hands:
			hand.request_grab.call_deferred()


func _process(delta: float) -> void:
	super(delta)
	if not _uses_addon and not is_control:
		for i in HANDS:
			crates[i].global_transform = hands[i].global_transform


func get_units() -> Dictionary:
	return {"an item": crates.size()}


func is_done() -> bool:
	for i in HANDS:
		var crate := crates[floori(i / float(_hands_an_item))]
		var gap := (crate.global_position - hands[i].global_position) * Vector3(1, 1, 0)
		if gap.length() > 0.02 or (_uses_addon and hands[i].get_held_target() != crate):
			return false
	return true
