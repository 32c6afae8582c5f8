extends "recipe_case.gd"

const BEFORE_THE_WALL := Vector3(0, 1.2, 0.2)
const IN_THE_WALL := Vector3(0, 1.2, -0.32)

var knife: RigidBody3D
var tip: SpearNode


func before_each():
	await super()
	knife = await build(0, Vector3.UP * 0.02)
	tip = part("SpearNode")
	place_box(StaticBody3D, Vector3(0, 1.5, -0.75), Vector3(3, 3, 0.5))
	await add_vr_player()
	await reach(right, part("GripPoint").global_position, 0.0)
	await squeeze(right)
	await reach(right, BEFORE_THE_WALL)


func test_a_stab_sticks_and_a_slow_push_does_not():
	await reach(right, IN_THE_WALL, 0.15)
	await squeeze(right, 0.0)
	expect_free(knife)
	expect(server(tip).is_embedded(), "the knife to stay in")
	await squeeze(right)
	await reach(right, BEFORE_THE_WALL)
	expect_held(knife)
	expect(not server(tip).is_embedded(), "the knife to be out")
	await reach(right, IN_THE_WALL, 0.6)
	expect(not server(tip).is_embedded(), "the knife not to stick")


func test_a_desktop_player_carries_it_in_view():
	await squeeze(right, 0.0)
	var other = await build(0, Vector3(4, 0.02, 0))
	await add_desktop_player(Vector3(4, 0, 1.2))
	await use_at(other.global_position)
	await seconds(0.3)
	expect_held(other)
	var grip = hand.to_local(other.get_node("GripPoint").global_position)
	expect_near(grip, hand.equip_offset, 0.01, "the grip, from the camera")
