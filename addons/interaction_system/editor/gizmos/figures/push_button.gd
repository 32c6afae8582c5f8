@tool
extends RefCounted
# Which way a button goes in, how far, and where it counts as pressed.

const Sketch := preload("../sketch.gd")

const COLOR := Color("ffd75f")
const _RADIUS := 0.02
const _LEAD_IN := 0.06


static func draw(button: InteractionPushButton, sketch: Sketch) -> void:
	var bottom := Vector3.FORWARD * button.travel
	sketch.arrow(Vector3.BACK * _LEAD_IN, bottom, _RADIUS / 2.0)
	sketch.circle(Vector3.ZERO, Vector3.BACK, _RADIUS)
	sketch.circle(bottom * button.press_fraction, Vector3.BACK, _RADIUS / 2.0)
	sketch.circle(bottom, Vector3.BACK, _RADIUS)
	sketch.distance_knob(&"travel", Vector3.ZERO, Vector3.FORWARD)
