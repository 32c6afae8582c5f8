@tool
extends RefCounted
# "Make grabbable" and "Make usable". Each is one step of the edited scene's undo history, and
# returns what the user should be told: why a node was left alone, or what it will not do.

const Anatomy := preload("anatomy.gd")
const Edit := preload("edit.gd")
const Fitting := preload("fitting.gd")
const Refusals := preload("refusals.gd")

const GRABBABLE := "Make grabbable"
const USABLE := "Make usable"

const _STAYS_PUT := (
	'"%s" is grabbable, but stays where it is let go.\n'
	+ "To have it fall and be thrown, make it a RigidBody3D."
)


static func make_grabbable(nodes: Array) -> PackedStringArray:
	var messages := PackedStringArray()
	var edit := Edit.new(GRABBABLE)
	for target in _choose(nodes, Refusals.of_grabbable, messages):
		var item := target
		if Anatomy.needs_body(target):
			var body := RigidBody3D.new()
			# Without it, a small item that is dropped can pass through a CSG or mesh floor.
			body.continuous_cd = true
			item = body
			item.name = "%sBody" % target.name
			edit.put_inside(target, item)
			if target is CSGShape3D:
				edit.change(target, &"use_collision", false)
			var frame := target.global_transform * target.transform.affine_inverse()
			edit.add(item, Fitting.make_collider(target, frame * item.transform))
		elif not Anatomy.has_collider(target):
			_fit_body(target, edit)
		elif not Anatomy.list_inner_bodies(target).is_empty():
			messages.append(_mend_inner_bodies(target, edit))
		if item is not RigidBody3D:
			messages.append(_STAYS_PUT % item.name)
		if not Anatomy.is_grabbable(item):
			edit.add(item, ManipulationNode.new())
		edit.select(item)
	edit.commit()
	return messages


static func make_usable(nodes: Array) -> PackedStringArray:
	var messages := PackedStringArray()
	var edit := Edit.new(USABLE)
	for target in _choose(nodes, Refusals.of_usable, messages):
		if not Anatomy.has_collider(target):
			_add_collider(target, edit)
		var usable := InteractableNode.new()
		# A door's origin is in its hinge, where nobody looks.
		usable.position = Fitting.find_centre(target)
		edit.add(target, usable)
		edit.select(usable)
	edit.commit()
	return messages


# The bodies may belong to an imported model, so they are put on no layer instead of being removed.
static func _mend_inner_bodies(item: RigidBody3D, edit: Edit) -> String:
	var bodies := Anatomy.list_inner_bodies(item)
	for body in bodies:
		edit.make_editable(body)
		edit.change(body, &"collision_layer", 0)
		edit.change(body, &"collision_mask", 0)
	if item.get_shape_owners().is_empty() and Fitting.can_fit(item):
		edit.add(item, Fitting.make_collider(item, item.global_transform))
	var news := '"%s" would be flung about by the static body "%s" in it. That is now on no layer.'
	return news % [item.name, bodies[0].name]


# What the nodes stand for, without those that `refuse` has a reason against.
static func _choose(nodes: Array, refuse: Callable, messages: PackedStringArray) -> Array[Node3D]:
	var targets: Array[Node3D] = []
	for node: Node in nodes:
		var target := Anatomy.find_target(node)
		var reason: String = refuse.call(target)
		if not reason.is_empty():
			messages.append('"%s" %s' % [target.name, reason])
		elif target not in targets:
			targets.append(target)
	var outermost: Array[Node3D] = []
	for target in targets:
		if not targets.any(func(other: Node) -> bool: return other.is_ancestor_of(target)):
			outermost.append(target)
	return outermost


static func _add_collider(target: Node3D, edit: Edit) -> void:
	if target is CollisionObject3D:
		_fit_body(target, edit)
	elif target is CSGShape3D:
		edit.change(target, &"use_collision", true)
	else:
		var body := StaticBody3D.new()
		edit.add(target, body)
		edit.add(body, Fitting.make_collider(target, target.global_transform))


static func _fit_body(body: Node3D, edit: Edit) -> void:
	var fitted := Fitting.make_collider(body, body.global_transform)
	for child in body.get_children():
		if child is CollisionShape3D and child.get(&"shape") == null and Anatomy.is_own(child):
			edit.change(child, &"shape", fitted.shape)
			edit.change(child, &"transform", fitted.transform)
			fitted.free()
			return
	edit.add(body, fitted)
