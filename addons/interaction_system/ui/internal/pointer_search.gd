extends RefCounted
# Finds the place on a panel that a ray or a fingertip means. Not part of the public API.

const Surface := preload("panel_surface.gd")

# How far in front of a panel a fingertip hovers.
const _HOVER_DISTANCE := 0.06
# A fingertip that comes farther than this in one tick has been teleported.
const _LONGEST_POKE := 0.25

# The world scale.
var scale := 1.0

# Where the fingertip was a tick ago, in the frame of each surface, by that surface's id.
var _last_tips: Dictionary[int, Vector3] = {}


class Spot:
	extends RefCounted

	var surface: Surface
	# On the surface, in world space.
	var point: Vector3
	var distance: float
	var is_by_finger := false
	# The fingertip has just gone in from the front.
	var is_poked := false

	func _init(its_surface: Surface, its_point: Vector3, its_distance: float) -> void:
		surface = its_surface
		point = its_point
		distance = its_distance


static func list_surfaces(pointer: Node3D) -> Array[Surface]:
	var surfaces: Array[Surface] = []
	for surface: Surface in pointer.get_tree().get_nodes_in_group(Surface.GROUP):
		if surface.is_shown_in(pointer.get_world_3d()):
			surfaces.append(surface)
	return surfaces


# Where a pointer's ray meets the front of a surface's plane, or null.
static func meet_plane(pointer: Node3D, surface: Surface) -> Variant:
	var plane := surface.get_plane()
	if not plane.is_point_over(pointer.global_position):
		return null
	return plane.intersects_ray(pointer.global_position, -pointer.global_basis.z.normalized())


static func along_ray(pointer: Node3D, length: float, surfaces: Array[Surface]) -> Spot:
	var nearest: Spot = null
	for surface in surfaces:
		var point: Variant = meet_plane(pointer, surface)
		if point == null or not surface.covers(point):
			continue
		var distance := pointer.global_position.distance_to(point)
		if distance <= (nearest.distance if nearest else length):
			nearest = Spot.new(surface, point, distance)
	return nearest


# Call it in every tick, since a poke is a step from the front of a surface to its back.
func under_finger(tip: Vector3, surfaces: Array[Surface]) -> Spot:
	var nearest: Spot = null
	var tips: Dictionary[int, Vector3] = {}
	for surface in surfaces:
		tips[surface.get_instance_id()] = surface.to_local(tip)
		var spot := _touch(tip, surface)
		if spot and (not nearest or spot.distance < nearest.distance):
			nearest = spot
	_last_tips = tips
	return nearest


func forget_finger() -> void:
	_last_tips.clear()


func _touch(tip: Vector3, surface: Surface) -> Spot:
	var plane := surface.get_plane()
	var height := plane.distance_to(tip)
	if height > _HOVER_DISTANCE * scale or height < -_LONGEST_POKE * scale:
		return null
	var spot := Spot.new(surface, plane.project(tip), maxf(height, 0.0))
	spot.is_by_finger = true
	if height > 0.0:
		return spot if surface.covers(tip) else null
	if surface.get_instance_id() not in _last_tips:
		return null
	var last := surface.to_global(_last_tips[surface.get_instance_id()])
	var last_height := plane.distance_to(last)
	if last_height <= 0.0 or last.distance_to(tip) > _LONGEST_POKE * scale:
		return null
	spot.point = last.lerp(tip, last_height / (last_height - height))
	spot.is_poked = true
	return spot if surface.covers(spot.point) else null
