@tool
extends RefCounted
# What one gizmo shows, as plain data. Two sketches can be compared, to see whether to redraw.

const Knob := preload("knob.gd")

const _STEP := TAU / 48.0
const _MOST_STEPS := 1024
const _DASH := 0.03
const _MOST_DASHES := 64

static var _unit_circle := PackedVector3Array()

# The frame, in the world, that the next strokes are in. At first it is the node's without its
# scale, since distances are in metres at any scale.
var pen: Transform3D
# Whether the node or its parent is selected. Ranges are drawn only then, to keep a level readable.
var is_detailed: bool

# Pairs of points, in the node's own space.
var lines := PackedVector3Array()
# Where a hand is shown in that space, by its InteractionSystem.HAND_ constant.
var hands: Dictionary[int, Transform3D] = {}
# What those hands hold.
var grip_point: GripPoint
var knobs: Array[Knob] = []

var _node: Node3D
var _to_node: Transform3D


func _init(node: Node3D, detailed: bool) -> void:
	_node = node
	is_detailed = detailed
	if has_volume(node.global_transform):
		_to_node = node.global_transform.affine_inverse()
		pen = node.global_transform.orthonormalized()


# A transform that is scaled to nothing has no axes to draw along.
static func has_volume(transform: Transform3D) -> bool:
	return transform.is_finite() and absf(transform.basis.determinant()) > 1e-18


# A basis whose -Z is `direction`, and whose Y is as upright as it can be.
static func facing(direction: Vector3) -> Basis:
	var forward := direction.normalized()
	return Basis.looking_at(forward, Vector3.BACK if absf(forward.y) > 0.999 else Vector3.UP)


func get_content() -> Array:
	return [is_detailed, lines, hands]


# A point of the world, in the pen's frame.
func from_world(point: Vector3) -> Vector3:
	return point * pen


func line(from: Vector3, to: Vector3) -> void:
	_add([from, to])


func dashes(from: Vector3, to: Vector3) -> void:
	var pieces := 2 * clampi(roundi(from.distance_to(to) / _DASH / 2.0), 1, _MOST_DASHES) + 1
	var ends := PackedVector3Array()
	for index in pieces + 1:
		ends.append(from.lerp(to, float(index) / pieces))
	_add(ends)


func arrow(from: Vector3, to: Vector3, head := 0.04) -> void:
	line(from, to)
	arrowhead(to, to - from, minf(head, from.distance_to(to) / 2.0))


func arrowhead(tip: Vector3, direction: Vector3, length: float) -> void:
	if direction.is_zero_approx():
		return
	var axes := facing(direction).scaled(Vector3.ONE * length)
	var barbs: Array[Vector3] = [axes.x, axes.y, -axes.x, -axes.y]
	for index in barbs.size():
		var barb := tip + axes.z + barbs[index] * 0.35
		_add([tip, barb, barb, tip + axes.z + barbs[index - 1] * 0.35])


func diamond(centre: Vector3, radius: float) -> void:
	for axis in 3:
		var one := Basis.IDENTITY[axis] * radius
		var next := Basis.IDENTITY[(axis + 1) % 3] * radius
		for corner: Vector3 in [centre + one, centre - one]:
			_add([corner, centre + next, corner, centre - next])


func circle(centre: Vector3, normal: Vector3, radius: float) -> void:
	if _unit_circle.is_empty():
		_unit_circle = _arc(Vector3.BACK, Vector3.RIGHT, TAU, 0.0)
	if radius > 0.0:
		_add(Transform3D(facing(normal).scaled(Vector3.ONE * radius), centre) * _unit_circle)


func sphere(centre: Vector3, radius: float) -> void:
	for axis in 3:
		circle(centre, Basis.IDENTITY[axis], radius)


# Two rings and the four lines that join them.
func tube(from: Vector3, to: Vector3, radius: float) -> void:
	if from.is_equal_approx(to):
		sphere(from, radius)
		return
	var axes := facing(to - from)
	circle(from, axes.z, radius)
	circle(to, axes.z, radius)
	for side: Vector3 in [axes.x, axes.y, -axes.x, -axes.y]:
		line(from + side * radius, to + side * radius)


# Turns `spoke` about `axis`, lengthening it by the fraction `growth` on the way.
func arc(centre: Vector3, axis: Vector3, spoke: Vector3, angle: float, growth := 0.0) -> void:
	_add(Transform3D(Basis.IDENTITY, centre) * _arc(axis, spoke, angle, growth))


# A cone along the pen's -Z, whose sides are `length` long.
func cone(half_angle: float, length: float, sides := 4) -> void:
	var side := Vector3.FORWARD.rotated(Vector3.UP, half_angle) * length
	circle(Vector3(0.0, 0.0, side.z), Vector3.BACK, absf(side.x))
	for index in sides:
		line(Vector3.ZERO, side.rotated(Vector3.BACK, TAU * index / sides))


func hand(point: GripPoint, side: int) -> void:
	grip_point = point
	hands[side] = _to_node * pen


# Lets the user drag a distance of the node, which is measured from `from` along `direction`. The
# knob of a length that reaches to both sides has a direction of half a unit.
func distance_knob(property: StringName, from: Vector3, direction: Vector3) -> void:
	knobs.append(Knob.new(_node, property, pen * from, pen.basis * direction))


# Lets the user drag a point that the node has in its own space.
func point_knob(property: StringName) -> void:
	knobs.append(Knob.new(_node, property))


func _add(ends: PackedVector3Array) -> void:
	lines.append_array(_to_node * pen * ends)


static func _arc(axis: Vector3, spoke: Vector3, angle: float, growth: float) -> PackedVector3Array:
	var steps := clampi(ceili(absf(angle) / _STEP), 1, _MOST_STEPS)
	var ends := PackedVector3Array()
	var last := spoke
	for step in steps:
		var done := (step + 1.0) / steps
		ends.append(last)
		last = spoke.rotated(axis, angle * done) * (1.0 + growth * done)
		ends.append(last)
	return ends
