extends "recipe_case.gd"

var lock: Node3D
var unlocks: Array


func before_each():
	await super()
	lock = await build()
	unlocks = copies(lock).map(func(copy): return watch(copy.unlocked))


func test_a_hand_inserts_the_key_and_turns_it():
	var keyhole = part("Keyhole")
	await add_vr_player(Vector3(0, 0, 0.7))
	await reach(right, part("Key").global_position, 0.0)
	await squeeze(right)
	await reach(right, keyhole.global_position + Vector3.BACK * 0.3)
	await reach(right, keyhole.global_position + Vector3.BACK * 0.05)
	expect_eq(keyhole.get_occupant(), part("Key"), "the occupant")
	await squeeze(right, 0.0)
	await squeeze(right)
	expect_held(lock)
	var at = right.get_pose(&"default").transform.origin
	await during(0.4, func(time): move(right, at, Vector3.FORWARD * time * 5.0))
	await settle()
	expect_near(part("Key").global_basis.y, Vector3.RIGHT, 0.02, "the key's top")
	_expect_unlocked()


func test_a_mouse_does_with_a_wider_keyhole():
	configure(part("Keyhole"), {capture_radius = 0.25, alignment_tolerance = PI})
	await add_desktop_player()
	await use_at(part("Key").global_position)
	await look_at_point(lock.global_position)
	await scroll(-5)
	expect_eq(part("Keyhole").get_occupant(), part("Key"), "the occupant")
	await use_at(part("Key").global_position)
	await scroll(12)
	_expect_unlocked()


func _expect_unlocked():
	for signals in unlocks:
		expect_eq(signals.count, 1, "unlocked on every machine")
