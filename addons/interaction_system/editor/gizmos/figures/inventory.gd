@tool
extends RefCounted
# How near a hand must come to a backpack or a pouch.

const Sketch := preload("../sketch.gd")

const COLOR := Color("e0a96d")


static func draw(inventory: InteractionInventory, sketch: Sketch) -> void:
	# A knob at 0 would lie under the move tool, and one slip would make a chest a pouch.
	if inventory.capture_radius > 0.0:
		sketch.sphere(Vector3.ZERO, inventory.capture_radius)
		sketch.distance_knob(&"capture_radius", Vector3.ZERO, Vector3.RIGHT)
