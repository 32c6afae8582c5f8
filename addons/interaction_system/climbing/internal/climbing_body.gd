extends RefCounted
# Carries a pawn along with a wall, and moves it over that. Not part of the public API.

const Extent := preload("extent.gd")
const WorldScale := preload("../../input/internal/world_scale.gd")

const _MAX_SLIDES := 4
# A client's copy of a ship moves in jumps, so a wall counts as moving for so many ticks after one.
const _MOVING_TICKS := 60
# A wall that takes the pawn this far at once has been put there, which gives the pawn no speed.
const _WALL_JUMP := 10.0

var pawn: Node3D
# The pawn, unless that is a bare play area.
var character: CharacterBody3D
# What it is on, which may have been freed.
var wall: Node3D
var scale: float
# How far the wall has carried it so far, and how far it has got over the wall.
var carried := Vector3.ZERO
var climbed := Vector3.ZERO

var _wall_was: Transform3D
var _moving_until := 0
var _collision := KinematicCollision3D.new()
var _has_physics_thread: bool = ProjectSettings.get_setting_with_override(
	"physics/3d/run_on_separate_thread"
)


func _init(hand: InteractorNode) -> void:
	pawn = hand.find_pawn()
	character = pawn as CharacterBody3D
	scale = WorldScale.of(hand)


func has_wall() -> bool:
	return is_instance_valid(wall) and wall.is_inside_tree()


func get_on(its_wall: Node3D) -> void:
	wall = its_wall
	_wall_was = _locate_wall()


# The pawn turns with the wall, and stays upright.
func follow_wall() -> void:
	if not has_wall():
		return
	var now := _locate_wall()
	if now == _wall_was:
		return
	var frame := _get_parent_frame()
	var motion := frame * now * (frame * _wall_was).affine_inverse()
	_wall_was = now
	if motion.is_equal_approx(Transform3D.IDENTITY):
		return
	var heading := motion.basis * Vector3.BACK
	var before := pawn.global_position
	pawn.global_rotate(Vector3.UP, atan2(heading.x, heading.z))
	pawn.global_position = motion * before
	if pawn.global_position.distance_to(before) < _WALL_JUMP:
		carried += pawn.global_position - before
	_moving_until = Engine.get_physics_frames() + _MOVING_TICKS


func can_move() -> bool:
	return Engine.is_in_physics_frame() or moves_in_frames()


# Between ticks a physics thread cannot be asked, and a ship's colliders are ahead of its nodes.
func moves_in_frames() -> bool:
	return not _has_physics_thread and Engine.get_physics_frames() >= _moving_until


func get_up() -> Vector3:
	return character.up_direction if character else Vector3.UP


# Slides along what is in the way. Returns how far it got.
func move(motion: Vector3) -> Vector3:
	var gone := Vector3.ZERO
	var before := Vector3.ZERO
	for slide in _MAX_SLIDES:
		if motion.length() < 1e-5:
			break
		var hit := probe(gone, motion)
		gone += hit.get("travel", motion)
		if not hit:
			break
		var normal: Vector3 = hit["normal"]
		motion = (hit["remainder"] as Vector3).slide(normal)
		var crease := before.cross(normal)
		if motion.dot(before) < 0.0 and crease.length() > 0.05:
			motion = motion.project(crease)
		before = normal
	if gone != Vector3.ZERO:
		pawn.global_position += gone
		climbed += gone
	return gone


# What the body would meet on a `motion` that starts `offset` from where it is, if anything.
func probe(offset: Vector3, motion: Vector3) -> Dictionary:
	if not character:
		return {}
	var lag := _find_collider_lag()
	var from := lag * character.global_transform.translated(offset)
	if not character.test_move(from, lag.basis * motion, _collision, character.safe_margin):
		return {}
	var back := lag.affine_inverse()
	return {
		travel = back.basis * _collision.get_travel(),
		remainder = back.basis * _collision.get_remainder(),
		normal = (back.basis * _collision.get_normal()).normalized(),
		point = back * _collision.get_position(),
	}


func is_floor(hit: Dictionary) -> bool:
	return not hit.is_empty() and get_up().angle_to(hit["normal"]) <= character.floor_max_angle


func is_standing() -> bool:
	return is_floor(probe(Vector3.ZERO, get_up() * -0.03 * scale))


# How far its shapes reach from its origin, against a direction and along it.
func measure(direction: Vector3) -> Vector2:
	return Extent.new(pawn, true).measure(direction, pawn.global_position)


# A body still remembers the floor that it has left, and would be carried off with that.
func leave(velocity: Vector3) -> void:
	if not character:
		return
	if can_move() and character.is_inside_tree() and character.can_process():
		var layers := character.platform_floor_layers
		character.platform_floor_layers = 0
		character.velocity = Vector3.ZERO
		character.move_and_slide()
		character.platform_floor_layers = layers
	character.velocity = velocity


# In the pawn's parent, which carries the pawn by itself.
func _locate_wall() -> Transform3D:
	return (_get_parent_frame().affine_inverse() * wall.global_transform).orthonormalized()


func _get_parent_frame() -> Transform3D:
	var parent := pawn.get_parent_node_3d()
	return parent.global_transform.orthonormalized() if parent else Transform3D.IDENTITY


# From where a wall has been moved to in this tick, to where physics still has it.
func _find_collider_lag() -> Transform3D:
	var node := wall if has_wall() and Engine.get_physics_frames() < _moving_until else null
	while node and node is not PhysicsBody3D:
		node = node.get_parent_node_3d()
	if not node:
		return Transform3D.IDENTITY
	var rid := (node as PhysicsBody3D).get_rid()
	var stepped: Transform3D = PhysicsServer3D.body_get_state(
		rid, PhysicsServer3D.BODY_STATE_TRANSFORM
	)
	return stepped.orthonormalized() * node.global_transform.orthonormalized().inverse()
