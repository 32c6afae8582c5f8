extends "recipe_case.gd"

const KNOB := Vector3(0.85, 1.1, 0.03)

var door: RigidBody3D
var handle: ManipulationNode


func before_each():
	await super()
	door = await build()
	handle = manipulation_of(door)


func test_a_desktop_player_pulls_it_and_walks_it_open():
	await add_desktop_player(Vector3(0.6, 0, 0.8))
	server(handle).grab_enabled = false
	await settle()
	await tap(key(KEY_W), 0.3)
	expect_eq(server(handle).get_handle_value(), 0.0, "the angle while it is locked")
	server(handle).grab_enabled = true
	await settle()
	await use_at(KNOB)
	expect_held(door)
	await scroll(2)
	expect_more(server(handle).get_handle_value(), deg_to_rad(5), "the angle after scrolling")
	await tap(key(KEY_E))
	await look_at_point(Vector3(0.6, 1.6, -5))
	await tap(key(KEY_W), 0.8)
	expect_more(server(handle).get_handle_value(), deg_to_rad(60), "the angle")
	expect_less(player.position.z, -1.0, "the player's way")


func test_a_vr_hand_slams_it_and_everyone_hears():
	var sounds = copies(part("SlamSound"))
	for sound in sounds:
		sound.stream = AudioStreamGenerator.new()
	server(handle).set_handle_value(deg_to_rad(35))
	await add_vr_player(Vector3(1.0, 0, 0.5))
	await reach(right, door.to_global(KNOB), 0.1)
	await squeeze(right)
	expect_held(door)
	expect(not sounds[0].playing, "silence")
	await reach(right, KNOB + Vector3.BACK * 0.2, 0.2)
	await settle()
	for sound in sounds:
		expect(sound.playing, "a slam on every machine")
		sound.stop()
