extends Node3D
# Traces and shows the arc of a teleport. Not part of the public API.

const _STEPS := 40
# The arc is that of a stone thrown at speed 1 under gravity 1, which lands at most 1 away. It is
# followed for this long, which is enough to come down well below the hand.
const _FLIGHT_TIME := 2.4
const _DOT_SPACING := 0.11
const _MAX_DOTS := 128

@export var valid_color := Color(0.3, 0.9, 1.0)
@export var invalid_color := Color(1.0, 0.35, 0.3)

var end := Vector3.ZERO
var is_valid := false:
	set(value):
		is_valid = value
		_pad.visible = is_valid
		var paint: StandardMaterial3D = _dots.material_override
		paint.albedo_color = valid_color if is_valid else invalid_color

@onready var _dots: MultiMeshInstance3D = $Dots
@onready var _pad: Node3D = $Pad


func _ready() -> void:
	# A MultiMesh that is local to its scene cannot be copied with instances in it.
	_dots.multimesh.instance_count = _MAX_DOTS


# Returns what `cast(from, to)` first meets along the arc, if anything.
func trace(hand: InteractorNode, reach: float, cast: Callable) -> Dictionary:
	var start := hand.global_position
	var direction := -hand.global_basis.z.normalized()
	var points := PackedVector3Array([start])
	var hit := {}
	while not hit and points.size() <= _STEPS:
		var time := _FLIGHT_TIME * points.size() / _STEPS
		var next := start + (direction * time + Vector3.DOWN * time * time / 2.0) * reach
		hit = cast.call(points[-1], next)
		points.append(hit.get("position", next))
	end = points[-1]
	_pad.position = end
	_pad.scale = Vector3.ONE * XRServer.world_scale
	if hit and hit["normal"].y > 0.0:
		_pad.quaternion = Quaternion(Vector3.UP, hit["normal"])
	_draw_dots(points)
	# A hand that is put through a wall must not take the player after it.
	var eyes := hand.eyes.global_position if hand.eyes else start
	return {} if not eyes.is_equal_approx(start) and cast.call(eyes, start) else hit


func _draw_dots(points: PackedVector3Array) -> void:
	var dots := _dots.multimesh
	var count := 0
	var world_scale := XRServer.world_scale
	var along := _DOT_SPACING * world_scale
	for index in points.size() - 1:
		var length := points[index].distance_to(points[index + 1])
		while along < length and count < dots.instance_count:
			var place := points[index].lerp(points[index + 1], along / length)
			# Far dots are larger, to stay visible.
			var size := 1.0 + 0.35 * place.distance_to(points[0]) / world_scale
			dots.set_instance_transform(
				count, Transform3D(Basis.from_scale(Vector3.ONE * size * world_scale), place)
			)
			count += 1
			along += _DOT_SPACING * sqrt(size) * world_scale
		along -= length
	dots.visible_instance_count = count
