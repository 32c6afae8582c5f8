extends BenchLoad
## 64 hands that each hold a live crate with a spring, or a script that applies the same forces.

const HANDS := 64
const HEAVY := preload("res://addons/interaction_system/profiles/heavy_object.tres")
## Where a hand has its crate, in the crate's axes.
const POINT := Vector3(0, 0.02, 0)
const STIFFNESS := 900.0
const DAMPING := 40.0

var _uses_addon: bool
var _goals := PackedVector3Array()


func _init(uses_addon: bool) -> void:
	_uses_addon = uses_addon


func _ready() -> void:
	var real := _uses_addon and not is_control
	for i in HANDS:
		var pawn := add_pawn(Benchmark.cell(i, 8, 5.0))
		var crate := add_crate(real, pawn.position + Vector3.RIGHT * RADIUS - POINT)
		add_hand(pawn, real)
		_goals.append(hands[i].global_position)
		crate.can_sleep = false
		if is_control:
			# Physics has as much to move as with the forces.
			crate.gravity_scale = 0.0
			crate.angular_velocity = Vector3.ONE
		elif real:
			(crate.get_child(-1) as ManipulationNode).profile = HEAVY
			hands[i].request_grab.call_deferred()


func _physics_process(delta: float) -> void:
	if _uses_addon or is_control:
		return
	for i in HANDS:
		var crate := crates[i]
		var palm := hands[i].global_transform
		var pose := crate.global_transform
		var lever := pose.basis * POINT
		var spin := crate.angular_velocity
		var slip := (palm.origin - _goals[i]) / delta - crate.linear_velocity - spin.cross(lever)
		_goals[i] = palm.origin
		var pull := (palm.origin - pose.origin - lever) * STIFFNESS + slip * DAMPING
		var force := (pull - crate.get_gravity()) * crate.mass
		crate.apply_force(force.limit_length(HEAVY.maximum_force), lever)
		var turn := (palm.basis * pose.basis.transposed()).get_rotation_quaternion()
		var twist := Vector3(turn.x, turn.y, turn.z) * 2.0 * STIFFNESS - spin * DAMPING
		var torque := crate.get_inverse_inertia_tensor().inverse() * twist
		crate.apply_torque(torque.limit_length(HEAVY.maximum_torque))


func get_units() -> Dictionary:
	return {"an item": HANDS}


func is_done() -> bool:
	for i in HANDS:
		var gap := crates[i].global_position.distance_to(hands[i].global_position)
		if gap > 0.06 or (_uses_addon and hands[i].get_held_target() != crates[i]):
			return false
	return true
