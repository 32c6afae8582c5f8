class_name Rack
extends Node3D
## A dock and its initial occupant.

var dock: Dock:
	get:
		return get_node_or_null("Dock")

var part: Prop:
	get:
		return get_node_or_null("Part")
