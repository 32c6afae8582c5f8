extends UseCase
## Options that can be used from one side only. Yaws count from the target's -Z, about +Y.

const QUARTER := PI / 2.0
const TWO_WAYS := [
	{id = &"push", side_from = -QUARTER, side_to = QUARTER, next_state = &"inward"},
	{id = &"pull", side_from = QUARTER, side_to = -QUARTER, next_state = &"outward"},
]


func test_a_door_opens_away_from_either_side():
	var door = await add_switch(TWO_WAYS)
	for case in [[0.0, &"inward"], [180.0, &"outward"], [-70.0, &"inward"], [-110.0, &"outward"]]:
		await _stand_at(case[0])
		expect_eq(offered().size(), 1, "options")
		expect_answer(await ask(hand.request_interaction), ACCEPTED)
		expect_eq(door.interactable.state, case[1], "state from %s degrees" % case[0])


func test_the_wrong_side_is_refused_with_that_reason():
	var door = await add_switch([TWO_WAYS[0]])
	expect_eq([hand.get_focused_target(), hand.can_use(door)], [null, false])
	expect_answer(await ask(hand.request_interaction), InteractionSystem.REJECT_BAD_SIDE)
	expect_answer(await use_option(door, &"push"), InteractionSystem.REJECT_BAD_SIDE)


func test_a_positive_yaw_is_on_the_targets_left():
	var switch = await add_switch([{side_from = deg_to_rad(45.0), side_to = deg_to_rad(135.0)}])
	for case in [[-1.5, ACCEPTED], [1.5, InteractionSystem.REJECT_BAD_SIDE]]:
		pawn.position = Vector3(case[0], 0, AHEAD.z)
		pawn.aim_at(AHEAD)
		await settle()
		expect_answer(await use(switch), case[1])


func test_sides_turn_with_the_component():
	var door = await add_switch(TWO_WAYS, {rotation = Vector3(0, PI, 0)})
	expect_eq(offered(), [&"push"])
	configure(door, {rotation = Vector3(0, PI, 0)})
	await settle()
	expect_eq(offered(), [&"pull"])


func test_the_default_range_is_all_round():
	await add_switch([{id = &"kick"}])
	for degrees in [0.0, 90.0, 179.9, 180.0, -179.9, -90.0]:
		await _stand_at(degrees)
		expect_answer(await ask(hand.request_interaction), ACCEPTED)


func test_the_server_allows_the_angle_tolerance_and_no_more():
	var door = await add_switch([TWO_WAYS[0]])
	for case in [[97.0, ACCEPTED], [-97.0, ACCEPTED], [103.0, InteractionSystem.REJECT_BAD_SIDE]]:
		await _stand_at(case[0])
		expect_eq(offered(), [])
		expect_answer(await use_option(door, &"push"), case[1])
	set_limit("angle_tolerance", deg_to_rad(20.0))
	expect_answer(await use_option(door, &"push"), ACCEPTED)


func test_the_tolerance_never_picks_the_other_sides_option():
	var door = await add_switch(TWO_WAYS)
	await _stand_at(95.0)
	await use(door)
	expect_eq(door.interactable.state, &"outward")


func test_walking_round_ends_the_hold():
	await add_switch([TWO_WAYS[1].merged({use_time = 1.0})])
	var story = press()
	await during(0.6, func(time): _move_to(180.0 - 240.0 * time))
	await settle()
	expect_answers(story, [InteractionSystem.REJECT_BAD_SIDE])


func _stand_at(degrees):
	_move_to(degrees)
	await settle()


func _move_to(degrees):
	pawn.position = AHEAD - EYES + Vector3(0, 0, -1.5).rotated(Vector3.UP, deg_to_rad(degrees))
	pawn.aim_at(AHEAD)
