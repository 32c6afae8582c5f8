@tool
extends RefCounted
# "Make grabbable" and "Make usable". Each is one step of the edited scene's undo history, and
# returns what the user should be told: why a node was left alone, or what it will not do.

const Anatomy := preload("anatomy.gd")
const Edit := preload("edit.gd")
const Fitting := preload("fitting.gd")
const Grabbable := preload("grabbable.gd")
const Kinds := preload("kinds.gd")
const Refusals := preload("refusals.gd")

const GRABBABLE := "Make grabbable"
const USABLE := "Make usable"


static func make_grabbable(nodes: Array, kind := Kinds.Kind.PROP) -> PackedStringArray:
	var messages := PackedStringArray()
	var edit := Edit.new(GRABBABLE)
	for target in _choose(nodes, Refusals.of_grabbable, messages):
		var grabbable := Grabbable.new(target, kind, edit)
		grabbable.build()
		messages.append_array(grabbable.messages)
	edit.commit()
	return messages


# The nodes whose kind make_grabbable() needs to know: not those that it refuses or only mends.
static func list_new_items(nodes: Array) -> Array[Node3D]:
	var is_new := func(target: Node3D) -> bool: return not Anatomy.is_grabbable(target)
	return _choose(nodes, Refusals.of_grabbable, []).filter(is_new)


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
		edit.add_collider(target, target, Fitting.make_collider(target, target.global_transform))
	elif target is CSGShape3D:
		edit.change(target, &"use_collision", true)
	else:
		var body := StaticBody3D.new()
		edit.add(target, body)
		edit.add(body, Fitting.make_collider(target, target.global_transform))
