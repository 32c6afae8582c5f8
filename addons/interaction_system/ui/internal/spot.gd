extends RefCounted
# Where an item would rest on the surface that a hand aims at. Not part of the public API.

const Hull := preload("hull.gd")
const WorldScale := preload("../../input/internal/world_scale.gd")

# A near hand finds a surface this far below its item.
const _NEAR_DROP := 0.25
# Ground within this of a plane counts as flat.
const _FLAT := 0.0003
# With no overlap at all, GodotPhysics3D lets a body fall for a tick, and leaves it 3 mm deep.
const _OVERLAP := 0.0004
# Under an item, ground may rise or fall by this share of the item's width.
const _ROUGHNESS := 0.25
const _MOST_HALVINGS := 12
const _MOST_TILTS := 4
# So that level ground is within a slope of 0, and a wall within 90°.
const _SLOPE_TOLERANCE := 0.002
const _CORNERS: Array[Vector3] = [
	Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)
]

# Whether the surface is looked for below the item, and not along the hand's ray.
var is_below: bool
# Null for a collider that has no node. It may have been freed since find().
var surface: Node3D

var _hand: InteractorNode
var _hull: Hull
var _up := Vector3.UP
var _query := PhysicsRayQueryParameters3D.new()
var _body: RID
var _has_node := false
var _slope := 0.0
# The item's pose relative to the surface, so that it rides along between two ticks.
var _pose: Transform3D


func _init(hand: InteractorNode, hull: Hull) -> void:
	_hand = hand
	_hull = hull
	is_below = hand.search_mode == InteractorNode.SEARCH_NEAR
	var skipped := hull.bodies.duplicate()
	var pawn := hand.find_pawn()
	if pawn:
		for body: Node in pawn.find_children("*", "PhysicsBody3D", true, false) + [pawn]:
			if body is PhysicsBody3D:
				skipped.append((body as PhysicsBody3D).get_rid())
	if pawn is CharacterBody3D:
		_up = (pawn as CharacterBody3D).up_direction
	_query.exclude = skipped
	_query.collision_mask = hand.collision_mask


# How far the item is turned from the hand, about the vertical.
func measure_turn() -> float:
	var level := _stand_on(_up, Basis.IDENTITY)
	return _heading_of(_hull.item, level) - _heading_of(_hand, level)


# Returns whether there is a surface. Call it in a physics tick.
func find(grid_size: float, angle_step: float, turn: float) -> bool:
	var hit := _aim()
	if hit.is_empty():
		return false
	_body = hit.rid
	surface = hit.collider as Node3D
	_has_node = surface != null
	var frame := _locate_surface()
	if grid_size > 0.0:
		hit = _snap(hit, frame, grid_size)
	var level := _stand_on(hit.normal, frame.basis)
	var heading := _heading_of(_hull.item if is_below else _hand, level) + turn
	var turned := level * Basis(Vector3.UP, snappedf(heading, angle_step))
	var pose := _rest(Transform3D(turned, hit.position))
	_slope = pose.basis.y.angle_to(_up)
	_pose = frame.inverse() * pose
	return true


func exists() -> bool:
	return not _has_node or (is_instance_valid(surface) and surface.is_inside_tree())


func is_within(maximum_slope: float) -> bool:
	return _slope <= maximum_slope + _SLOPE_TOLERANCE


func locate() -> Transform3D:
	return _locate_surface() * _pose


func locate_drawn() -> Transform3D:
	if not _has_node:
		return _pose
	return surface.get_global_transform_interpolated().orthonormalized() * _pose


func _locate_surface() -> Transform3D:
	return surface.global_transform.orthonormalized() if _has_node else Transform3D.IDENTITY


func _aim() -> Dictionary:
	var scale := WorldScale.of(_hand)
	if not is_below:
		var ahead := -_hand.global_basis.z.normalized() * _hand.trace_distance * scale
		return _cast(_hand.global_position, _hand.global_position + ahead)
	var pose := _hull.item.global_transform.orthonormalized()
	var centre := pose * _hull.bounds.get_center()
	var half_height := (_up * pose.basis).abs().dot(_hull.bounds.size) / 2.0
	# From its top, since a hand can push an item more than halfway into a table.
	return _cast(centre + _up * half_height, centre - _up * (half_height + _NEAR_DROP * scale))


func _cast(from: Vector3, to: Vector3) -> Dictionary:
	_query.from = from
	_query.to = to
	var hit := _hand.get_world_3d().direct_space_state.intersect_ray(_query)
	return hit if hit and (hit.normal as Vector3).is_normalized() else {}


# The same surface, no farther from `point` than `offset` either way.
func _probe(point: Vector3, offset: Vector3) -> Dictionary:
	var hit := _cast(point + offset, point - offset)
	return hit if hit and hit.rid == _body else {}


# The grid lies across whichever axis of the surface's body is nearest to the normal.
func _snap(hit: Dictionary, frame: Transform3D, grid_size: float) -> Dictionary:
	var normal: Vector3 = hit.normal * frame.basis
	var point: Vector3 = hit.position * frame
	var axis := normal.abs().max_axis_index()
	var snapped_point := point.snappedf(grid_size)
	snapped_point[axis] -= normal.dot(snapped_point - point) / normal[axis]
	var outward := frame.basis[axis] * signf(normal[axis])
	var found := _probe(frame * snapped_point, outward * grid_size / 2.0)
	return found if found else {position = frame * snapped_point, normal = hit.normal}


# `foot` is the middle of the item's underside. Returns the item's own pose.
func _rest(foot: Transform3D) -> Transform3D:
	var size := _hull.bounds.size
	var leeway := maxf(size.x, size.z) * _ROUGHNESS
	var underside := _hull.bounds.get_center() - Vector3.UP * size.y / 2.0
	# Tilting moves the corners onto other ground.
	for attempt in _MOST_TILTS:
		var before := foot.basis.y
		foot.basis = _tilt(foot, leeway)
		if foot.basis.y.distance_to(before) < _FLAT:
			break
	var pose := foot.translated_local(-underside)
	return pose.translated_local(Vector3.UP * (_find_lift(pose, leeway) - _OVERLAP))


# One triangle's normal would stand a wide item on its edge, so the ground at its corners decides.
func _tilt(foot: Transform3D, leeway: float) -> Basis:
	var points := PackedVector3Array()
	for corner in _CORNERS:
		var hit := _probe(foot * (corner * _hull.bounds.size / 2.0), foot.basis.y * leeway)
		if hit.is_empty():
			return foot.basis
		points.append(hit.position)
	var normal := (points[3] - points[1]).cross(points[2] - points[0]).normalized()
	return _lean(foot.basis, normal) if normal.is_normalized() else foot.basis


# How far the item must rise or sink to just touch the surface. 0 if the leeway is not enough.
func _find_lift(pose: Transform3D, leeway: float) -> float:
	var touches := func(lift: float) -> bool:
		return _hull.touches(_body, pose.translated_local(Vector3.UP * lift))
	var is_sunk: bool = touches.call(_FLAT)
	if not is_sunk and touches.call(-_FLAT):
		return 0.0
	var low := _FLAT if is_sunk else -minf(leeway, _hull.bounds.size.y / 2.0)
	var high := leeway if is_sunk else -_FLAT
	if touches.call(high) if is_sunk else not touches.call(low):
		return 0.0
	for halving in _MOST_HALVINGS:
		var middle := (low + high) / 2.0
		if touches.call(middle):
			low = middle
		else:
			high = middle
		if high - low < _FLAT:
			break
	return high


# Axes whose +Y is the normal, and that are otherwise as near to those of `frame` as can be.
static func _stand_on(normal: Vector3, frame: Basis) -> Basis:
	var own := normal * frame
	var axis := own.abs().max_axis_index()
	var outward := frame[axis] * signf(own[axis])
	var side := frame.z if axis == Vector3.AXIS_X else frame.x
	return _lean(Basis(side, outward, side.cross(outward)), normal)


# Not Quaternion(from, to), which takes an angle of under a degree for none.
static func _lean(axes: Basis, normal: Vector3) -> Basis:
	var side := axes.x.slide(normal).normalized()
	return Basis(side, normal, side.cross(normal))


# The node's twist about the +Y of `level`. Unlike its -Z, that is steady when it points down.
static func _heading_of(node: Node3D, level: Basis) -> float:
	var turn := (level.inverse() * node.global_basis).get_rotation_quaternion()
	return wrapf(2.0 * atan2(turn.y, turn.w), -PI, PI)
