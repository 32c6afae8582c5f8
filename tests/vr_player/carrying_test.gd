extends "player_case.gd"
## What is held stays in the hand, however the player gets about.

var movement: String


func variants():
	return combine({mode = ["offline", "client"], movement = ["direct", "physics"]})


func test_a_teleport_and_a_turn_keep_the_item_and_do_not_throw_it():
	var item = await _take()
	var grip = in_palm(item)
	var endings = watch(server(item).manipulation.grip_ended)
	await flick(right, FORWARD)
	await flick(right, Vector2.LEFT)
	await settle()
	expect_more(player.position.length(), 4.0, "distance")
	expect_held(item)
	expect_everywhere_at(item, hand.get_grip_transform() * grip, 0.01)
	player.teleport_to(Transform3D(Basis(), Vector3(10, 0, 0)))
	await frames()
	right.set_input(&"grip", 0.0)
	await settle()
	expect_eq(endings.all("reason"), [InteractionSystem.RELEASE_RELEASED], "endings")
	expect_less(endings.last("linear").length(), 0.2, "speed")


func test_a_throw_goes_the_way_of_the_hand_while_the_body_follows_the_head():
	player.snap_turn(PI / 2.0)
	var item = await _take()
	var endings = watch(server(item).manipulation.grip_ended)
	var swing = func(time):
		move(headset, HEAD + Vector3.LEFT * 1.5 * time)
		move(right, RIGHT + Vector3.FORWARD * 3.0 * time)
	await during(0.5, swing)
	swing.call(0.5)
	right.set_input(&"grip", 0.0)
	await during(0.05, func(time): swing.call(0.5 + time))
	await settle()
	expect_near(endings.last("linear"), Vector3(-3, 0, 0), 0.2)


func _take():
	var profile = ManipulationProfile
	var how = profile.MOVEMENT_DIRECT if movement == "direct" else profile.MOVEMENT_PHYSICS
	return await take_item({movement = how}, {mass = 5.0})
