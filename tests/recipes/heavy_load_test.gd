extends "recipe_case.gd"


func test_one_player_drags_the_piano_slowly():
	var piano = await build()
	await play_as(await build(2))
	await use_at(Vector3(0, 0.6, 0.3))
	expect_held(piano)
	await look_at_point(Vector3(0, 1.3, 0.3))
	await seconds(0.4)
	expect_less(server(piano).position.y, 0.65, "the piano's height")
	expect_less(player.walk_speed, 2.5, "the walking speed")
	await tap(key(KEY_S), 0.6)
	await seconds(0.3)
	expect_more(server(piano).position.z, 0.1, "the piano's way")


func test_it_takes_four_hands_to_lift_the_piano():
	var piano = await build()
	var hands = []
	for corner in [Vector2(-1, -1), Vector2(1, 1), Vector2(1, -1), Vector2(-1, 1)]:
		var feet = Vector3(corner.x * 1.3, 0, corner.y * 0.25)
		var carrier = stage.place(
			PAWN, stage.local.level, {position = feet, player = stage.local.id}
		)
		carrier.aim_at(Vector3(corner.x * 0.7, 1.0, feet.z))
		hands.append(carrier.hand)
	await settle()
	for each in hands.slice(0, 3):
		each.request_grab_target(piano)
	await settle()
	expect_eq(manipulation_of(server(piano)).get_hand_count(), 3, "hands")
	await _raise(hands.slice(0, 3))
	expect_less(_clearance(server(piano)), 0.02, "the gap under it with three hands")
	expect_answer(await grab(piano, hands[3]), ACCEPTED)
	await _raise(hands)
	expect_more(_clearance(server(piano)), 0.1, "the gap under it with four hands")


func test_one_hand_lifts_the_end_of_the_plank_but_not_its_middle():
	var plank = await build(1)
	await add_desktop_player(Vector3(0.7, 0, 1.2))
	for x in [0.0, 1.4]:
		await use_at(Vector3(x, 0.1, 0))
		expect_held(plank)
		await look_at_point(Vector3(x, 1.0, -0.4))
		await seconds(0.4)
		var height = server(plank).to_global(Vector3(x, 0, 0)).y
		expect_eq(height > 0.25, x > 0.0, "lifted at %s m, to %s m" % [x, height])
		await tap(key(KEY_E))


func _raise(hands):
	for each in hands:
		each.position.y += 0.3
	await seconds(0.8)


## The height of the piano's lowest corner.
func _clearance(piano):
	return (
		(piano.global_transform * AABB(Vector3(-0.7, -0.6, -0.3), Vector3(1.4, 1.2, 0.6)))
		. position
		. y
	)
