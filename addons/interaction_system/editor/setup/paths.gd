@tool
extends RefCounted
# Finds the node paths that would break if a branch of the scene were moved.

const Anatomy := preload("anatomy.gd")


# A node with a path that leads into the branch or out of it, or null.
static func find_crossing(branch: Node) -> Node:
	for holder in Anatomy.list(branch.owner, "Node"):
		if holder.owner == null and holder != branch.owner:
			continue
		for end in _list_ends(holder):
			if end != null and _is_in(branch, end) != _is_in(branch, holder):
				return holder
	return null


# Whether a property of some node holds the node itself, and so would lose it if it were replaced.
static func is_referred_to(node: Node) -> bool:
	for holder in Anatomy.list(node.owner, "Node"):
		for property in holder.get_property_list():
			if (
				property.usage & PROPERTY_USAGE_STORAGE
				and property.type in [TYPE_OBJECT, TYPE_ARRAY]
			):
				var value: Variant = holder.get(property.name)
				if (value if value is Array else [value]).any(is_same.bind(node)):
					return true
	return false


static func _is_in(branch: Node, node: Node) -> bool:
	return node == branch or branch.is_ancestor_of(node)


# Where the paths that a node keeps lead.
static func _list_ends(holder: Node) -> Array[Node]:
	var ends: Array[Node] = []
	for property in holder.get_property_list():
		if property.type == TYPE_NODE_PATH and property.usage & PROPERTY_USAGE_STORAGE:
			var path: Variant = holder.get(property.name)
			var end := holder.get_node_or_null(path) if path is NodePath else null
			# Older scenes have every mesh name its parent as its skeleton.
			if property.name != "skeleton" or end is Skeleton3D:
				ends.append(end)
	if holder is InteractableNode:
		for option: InteractionOption in (holder as InteractableNode).options:
			if option != null:
				ends.append(holder.get_node_or_null(option.approach_point))
	elif holder is AnimationMixer:
		ends.append_array(_list_animated(holder))
	elif holder is MultiplayerSynchronizer:
		ends.append_array(_list_synchronized(holder))
	return ends


static func _list_animated(mixer: AnimationMixer) -> Array[Node]:
	var ends: Array[Node] = []
	var root := mixer.get_node_or_null(mixer.root_node)
	if root != null:
		for title in mixer.get_animation_list():
			var animation := mixer.get_animation(title)
			for track in animation.get_track_count():
				ends.append(root.get_node_or_null(animation.track_get_path(track)))
	return ends


static func _list_synchronized(synchronizer: MultiplayerSynchronizer) -> Array[Node]:
	var ends: Array[Node] = []
	var root := synchronizer.get_node_or_null(synchronizer.root_path)
	if root != null and synchronizer.replication_config != null:
		for path in synchronizer.replication_config.get_properties():
			ends.append(root.get_node_or_null(path))
	return ends
