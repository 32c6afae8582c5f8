@tool
extends RefCounted
# The line of a bow's arrow: through the guide, from the string at rest back to a full draw.

const Sketch := preload("../sketch.gd")

const COLOR := Color("ffe45f")
# The limbs are the game's own, so the string is shown at a length that suits the draw.
const _HALF_STRING_PER_DRAW := 0.9


static func draw(bow: Bow, sketch: Sketch) -> void:
	var marker := bow.string_rest_point
	var is_marked := marker != null and marker.is_inside_tree()
	var string := marker.global_position if is_marked else bow.to_global(bow.string_rest_local)
	var rest := sketch.from_world(string)
	var guide := sketch.from_world(bow.to_global(bow.arrow_guide_local))
	sketch.point_knob(&"arrow_guide_local")
	if not is_marked:
		sketch.point_knob(&"string_rest_local")
	sketch.diamond(rest, 0.015)
	if (guide - rest).is_zero_approx():
		return

	var axes := Sketch.facing(guide - rest)
	var drawn := rest + axes.z * bow.maximum_draw
	sketch.circle(guide, axes.z, 0.025)
	sketch.arrow(drawn, guide - axes.z * 0.15)
	for side: Vector3 in [axes.y, -axes.y]:
		var end := rest + side * bow.maximum_draw * _HALF_STRING_PER_DRAW
		sketch.line(rest, end)
		sketch.dashes(end, drawn)
	if sketch.is_detailed:
		sketch.sphere(rest, bow.nock_radius)
		sketch.distance_knob(&"nock_radius", rest, axes.x)
		sketch.distance_knob(&"maximum_draw", rest, axes.z)
