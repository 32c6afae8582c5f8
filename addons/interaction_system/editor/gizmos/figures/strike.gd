@tool
extends RefCounted
# The edge that strikes, and its thickness.

const Sketch := preload("../sketch.gd")

const COLOR := Color("ff6f6f")


static func draw(strike: StrikeNode, sketch: Sketch) -> void:
	var from := sketch.from_world(strike.to_global(strike.edge_start))
	var to := sketch.from_world(strike.to_global(strike.edge_end))
	var radius := strike.edge_radius
	sketch.line(from, to)
	sketch.tube(from, to, radius)
	sketch.point_knob(&"edge_start")
	sketch.point_knob(&"edge_end")
	if from.is_equal_approx(to):
		return
	var axes := Sketch.facing(to - from)
	for across: Vector3 in [axes.x, axes.y]:
		sketch.arc(from, across.cross(axes.z), across * radius, PI)
		sketch.arc(to, axes.z.cross(across), across * radius, PI)
