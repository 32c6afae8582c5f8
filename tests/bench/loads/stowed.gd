extends BenchLoad
## Items in chests 2 m apart, a full hotbar on a pawn that moves, and a hand with an item in reach.

const HOTBAR_SLOTS := 8
const CHEST_SLOTS := 250

var _count: int
var _pawn: Node3D
var _inventories: Array[InteractionInventory] = []


func _init(count: int) -> void:
	_count = count


func _ready() -> void:
	_pawn = add_pawn(Vector3.UP * 0.05)
	add_hand(_pawn, not is_control)
	add_crate(not is_control, Vector3.ZERO)
	_fill(_pawn, HOTBAR_SLOTS)
	while crates.size() <= _count:
		_fill(self, mini(CHEST_SLOTS, _count + 1 - crates.size()))


func _physics_process(_delta: float) -> void:
	_pawn.rotate_y(0.01)


func is_done() -> bool:
	var mass: float = _inventories.reduce(func(sum, one): return sum + one.get_total_mass(), 0.0)
	return mass == _count and hands[0].get_focused_target() == crates[0]


func _fill(parent: Node3D, slots: int) -> void:
	var items := []
	for slot in slots:
		items.append(add_crate(not is_control, Benchmark.cell(crates.size(), 100, 1.0)))
	if not is_control:
		var inventory := InteractionInventory.new()
		inventory.slot_count = slots
		inventory.position = Benchmark.cell(_inventories.size(), 8, 2.0)
		parent.add_child(inventory)
		items.map(inventory.store)
		_inventories.append(inventory)
