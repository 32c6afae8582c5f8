@tool
extends RefCounted
# Makes one node an item of one kind: its body, collider, mass and profile.

const Anatomy := preload("anatomy.gd")
const Edit := preload("edit.gd")
const Fitting := preload("fitting.gd")
const Joinery := preload("joinery.gd")
const Kinds := preload("kinds.gd")
const Refusals := preload("refusals.gd")

const _STAYS_PUT := (
	'"%s" is grabbable, but stays where it is let go.\n'
	+ "To have it fall and be thrown, make it a RigidBody3D."
)
const _NO_MASS := (
	'"%s" is grabbable, but passes through walls, since it could not be given a RigidBody3D.\n'
	+ "Make it one, and set its profile's Movement to %s."
)
const _MENDED := '"%s" would be flung about by the static body "%s" in it. That is now on no layer.'
const _KEEPS_ORIGIN := (
	'"%s" turns about its origin, which could not be moved to an edge.\n'
	+ "Move its meshes and shapes so that the origin is in the hinge."
)
const _SLIDES := (
	'"%s" slides %s m along its +%s. If its front is elsewhere, change Constraint Axis and\n'
	+ "Maximum Distance in the profile of its ManipulationNode."
)
const _NO_USE := (
	'"%s" has no option with For Holder on. Give its InteractableNode one, or a desktop player\n'
	+ "carries it at the hand's Grab Offset, which by default is inside the camera."
)
# A grip point reaches this far beyond the tool's corners.
const _GRIP_MARGIN := 0.05

# What the user should be told.
var messages := PackedStringArray()

var _target: Node3D
var _kind: Kinds.Kind
var _edit: Edit
# The target, or the body that takes its place.
var _item: Node3D
# The item's global transform, and the box around it in those axes, once the edit is made.
var _frame: Transform3D
var _bounds: AABB
var _joinery: Joinery


func _init(target: Node3D, kind: Kinds.Kind, edit: Edit) -> void:
	_target = target
	_item = target
	# One that is grabbable already is only mended.
	_kind = Kinds.Kind.PLAIN if Anatomy.is_grabbable(target) else kind
	_edit = edit


func build() -> void:
	if Anatomy.needs_body(_target) or (_kind != Kinds.Kind.PLAIN and Refusals.can_wrap(_target)):
		_wrap()
	else:
		_keep_or_convert()
	if not Anatomy.is_grabbable(_target):
		var part := ManipulationNode.new()
		if _kind != Kinds.Kind.PLAIN:
			part.profile = _make_profile()
			_furnish()
		_edit.add(_item, part)
	if _item is not RigidBody3D and _kind in [Kinds.Kind.PLAIN, Kinds.Kind.TOOL]:
		messages.append(_STAYS_PUT % _item.name)
	_edit.select(_item)


func _wrap() -> void:
	_item = _make_body("%sBody" % _target.name)
	var parent_frame := _target.global_transform * _target.transform.affine_inverse()
	var place := Transform3D(_target.basis.get_rotation_quaternion(), _target.position)
	var origin := _measure(parent_frame * place)
	_move_frame(origin)
	_edit.put_inside(_target, _item, origin)
	if _target is CSGShape3D:
		_edit.change(_target, &"use_collision", false)
	_edit.add(_item, Fitting.make_collider(_target, _frame))
	_clear_layers(Anatomy.list_static_parts(_target))


func _keep_or_convert() -> void:
	var origin := _measure(_target.global_transform)
	var converts := _kind != Kinds.Kind.PLAIN and Refusals.can_convert(_target)
	if converts:
		_item = _make_body(_target.name)
		_edit.replace(_target, _item)
	if origin != Vector3.ZERO and Refusals.can_move_origin(_target):
		_move_frame(origin)
		_edit.move_origin(_target, _item, origin)
	elif origin != Vector3.ZERO:
		messages.append(_KEEPS_ORIGIN % _item.name)
	var inner := Anatomy.list_inner_bodies(_target)
	if converts:
		inner = Anatomy.list_static_parts(_target)
		_make_convex()
	_clear_layers(inner)
	var lacks_shape := not Anatomy.has_collider(_target)
	if not inner.is_empty():
		lacks_shape = not Anatomy.has_own_shape(_target) and Fitting.can_fit(_target)
	if lacks_shape:
		_edit.add_collider(_target, _item, Fitting.make_collider(_target, _frame))


func _make_body(title: String) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.name = title
	# Without it, a small item that is dropped can pass through a CSG or mesh floor.
	body.continuous_cd = not Kinds.is_handle(_kind)
	return body


# Returns where the item's origin belongs, in that frame.
func _measure(frame: Transform3D) -> Vector3:
	_frame = frame
	_bounds = Fitting.find_bounds(_target, frame)
	_joinery = Joinery.new(_bounds, frame.basis)
	return _joinery.find_hinge().snappedf(0.0001) if _kind == Kinds.Kind.DOOR else Vector3.ZERO


func _move_frame(origin: Vector3) -> void:
	_frame = _frame.translated_local(origin)
	_bounds.position -= origin


# A rigid body with a concave shape falls through the floor.
func _make_convex() -> void:
	for child in _target.get_children():
		var shape := (
			child.get(&"shape") as ConcavePolygonShape3D if child is CollisionShape3D else null
		)
		if shape:
			_edit.change(child, &"shape", Fitting.make_hull(shape.get_faces()))


# The bodies may belong to an imported model, so they are put on no layer instead of being removed.
func _clear_layers(bodies: Array[Node]) -> void:
	for body in bodies:
		_edit.make_editable(body)
		_edit.change(body, &"collision_layer", 0)
		_edit.change(body, &"collision_mask", 0)
	if not bodies.is_empty():
		messages.append(_MENDED % [_item.name, bodies[0].name])


func _make_profile() -> ManipulationProfile:
	var profile := Kinds.make_profile(_kind)
	if _kind == Kinds.Kind.DOOR:
		profile.constraint_axis = _joinery.up
	elif _kind == Kinds.Kind.DRAWER:
		profile.constraint_axis = _joinery.lengthwise
		profile.maximum_distance = _joinery.find_travel()
		var axis := "XYZ"[_joinery.lengthwise.max_axis_index()]
		messages.append(_SLIDES % [_item.name, String.num(profile.maximum_distance, 3), axis])
	if _item is not RigidBody3D and _kind != Kinds.Kind.TOOL:
		messages.append(
			_NO_MASS % [_item.name, "Spring" if _kind == Kinds.Kind.HEAVY else "Physics"]
		)
		profile.movement = ManipulationProfile.MOVEMENT_DIRECT
	return profile


func _furnish() -> void:
	var body := _item as RigidBody3D
	if _item != _target:
		body.mass = Kinds.estimate_mass(_kind, _bounds)
	# A mass that somebody has set is kept.
	elif body and body.mass == 1.0:
		_edit.change(body, &"mass", Kinds.estimate_mass(_kind, _bounds))
	if _kind == Kinds.Kind.TOOL and not Anatomy.has_child(_target, "GripPoint"):
		var grip := GripPoint.new()
		grip.position = _bounds.get_center().snappedf(0.0001)
		grip.radius = snappedf(_bounds.size.length() / 2.0 + _GRIP_MARGIN, 0.01)
		_edit.add(_item, grip)
	if _kind == Kinds.Kind.TOOL:
		_add_use()


# A hand carries only a tool with such an option at its equip_offset, clear of the camera.
func _add_use() -> void:
	for usable: InteractableNode in _target.find_children("*", "InteractableNode", false, false):
		if not usable.options.any(
			func(own: InteractionOption) -> bool: return own and own.for_holder
		):
			messages.append(_NO_USE % _item.name)
		return
	var option := InteractionOption.new()
	option.id = &"use"
	option.text = "Use"
	option.for_holder = true
	var added := InteractableNode.new()
	added.options = [option]
	_edit.add(_item, added)
