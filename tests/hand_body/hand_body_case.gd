extends "res://vr_player/furnished_player_case.gd"
## The VR player's right hand over a table.

const TOP := 0.8
## A palm over the table, in the play area.
const ABOVE := Vector3(0.2, 1.0, -0.6)
const PUSHED := Vector3(0.2, TOP - 0.3, -0.6)
## From the palm down to the edge of the default shape, with the thumb up.
const HALF_WIDTH := 0.045

var shown: InteractionHandBody


func before_each():
	await super()
	shown = hand.get_node("InteractionHandBody")
	configure(shown, {collision_layer = 1})
	move(left, Vector3(-0.4, 1.3, -0.2))
	move(right, ABOVE)
	await frames(2)


func add_table(thickness := 0.04, is_mesh := false, parent: Node = null) -> Node3D:
	var at := Vector3(0, TOP - thickness / 2.0, -0.8)
	var table := place_solid(StaticBody3D, at, Vector3(3, thickness, 1), parent, is_mesh)
	await settle()
	return table


func expect_at_the_palm():
	for copy in copies(shown):
		expect_near(copy.global_transform, copy.get_parent().get_grip_transform(), 0.0001)
