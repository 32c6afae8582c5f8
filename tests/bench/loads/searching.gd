extends BenchLoad
## 64 hands with 20 items each, either all within 0.3 m or all 2 m away.

const HANDS := 64
const ITEMS_A_HAND := 20

var _crowded: bool
var _uses_addon: bool
var _sphere := PhysicsShapeQueryParameters3D.new()
var _ray := PhysicsRayQueryParameters3D.new()
var _hits := 0


func _init(crowded: bool, uses_addon: bool) -> void:
	_crowded = crowded
	_uses_addon = uses_addon
	_sphere.shape = SphereShape3D.new()
	_sphere.shape.radius = 0.3


func _ready() -> void:
	var real := _uses_addon and not is_control
	for i in HANDS:
		var place := Benchmark.cell(i, 8, 5.0)
		add_hand(add_pawn(place), real)
		for item in ITEMS_A_HAND:
			add_crate(real, place + _spread(item) + Vector3.DOWN * (0.0 if _crowded else 2.0))
	set_physics_process(not _uses_addon and not is_control)


func _physics_process(_delta: float) -> void:
	var space := get_world_3d().direct_space_state
	_hits = 0
	if _crowded:
		for hand in hands:
			_sphere.transform = hand.global_transform
			_hits += space.intersect_shape(_sphere).size()
	else:
		for hand in hands:
			_ray.from = hand.global_position
			_ray.to = _ray.from + Vector3.FORWARD * 3.0
			_hits += space.intersect_ray(_ray).size()


func get_units() -> Dictionary:
	return {"a hand": HANDS}


func is_done() -> bool:
	if not _uses_addon:
		return _hits == (HANDS * ITEMS_A_HAND if _crowded else 0)
	var is_searching := func(hand):
		return hand.can_focus_new_target() and (hand.get_focused_target() != null) == _crowded
	return hands.all(is_searching)


## A spiral from 0.1 m to 0.25 m out, on which no two items touch.
func _spread(item: int) -> Vector3:
	var height := 1.0 - 2.0 * (item + 0.5) / ITEMS_A_HAND
	var direction := Vector3(sqrt(1.0 - height * height), height, 0.0).rotated(
		Vector3.UP, 2.4 * item
	)
	return direction * [0.13, 0.25, 0.19][item % 3]
