@tool
extends RefCounted
# How near an item must come to a dock, which way it sits, and how far it may be turned.

const Sketch := preload("../sketch.gd")

const COLOR := Color("c38ef1")


static func draw(dock: Dock, sketch: Sketch) -> void:
	var radius := dock.capture_radius
	sketch.sphere(Vector3.ZERO, radius)
	sketch.arrow(Vector3.ZERO, Vector3.FORWARD * radius * 1.6, radius * 0.3)
	sketch.dashes(Vector3.ZERO, Vector3.UP * radius * 1.3)
	sketch.distance_knob(&"capture_radius", Vector3.ZERO, Vector3.RIGHT)
	if sketch.is_detailed and dock.alignment_tolerance < PI - 0.001:
		sketch.cone(dock.alignment_tolerance, radius)
