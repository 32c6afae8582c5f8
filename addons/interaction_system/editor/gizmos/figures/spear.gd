@tool
extends RefCounted
# A spear's tip, how deep it goes in, and how much of the shaft counts as tip.

const Sketch := preload("../sketch.gd")

const COLOR := Color("ff8fc8")
const _RING := 0.04


static func draw(spear: SpearNode, sketch: Sketch) -> void:
	var contact := Vector3.BACK * spear.tip_contact_length
	sketch.arrowhead(Vector3.ZERO, Vector3.FORWARD, 0.06)
	sketch.line(Vector3.ZERO, contact)
	sketch.circle(contact, Vector3.BACK, _RING / 2.0)
	sketch.circle(Vector3.BACK * spear.penetration_depth, Vector3.BACK, _RING)
	sketch.distance_knob(&"penetration_depth", Vector3.ZERO, Vector3.BACK)
	sketch.distance_knob(&"tip_contact_length", Vector3.ZERO, Vector3.BACK)
	if sketch.is_detailed:
		sketch.cone(spear.maximum_embed_angle, 0.12)
