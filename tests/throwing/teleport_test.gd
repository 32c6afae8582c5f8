extends GripCase
## notify_teleported() brings held items along, and keeps the jump out of the next throw.

var movement: String
var item: Prop
var endings: Recorder


func variants():
	return combine({mode = ["offline", "client"], movement = ["direct", "physics"]})


func test_a_throw_on_the_next_tick_only_drops_the_item():
	await _hold()
	var grip = in_palm(item)
	var last_grips = []
	server(item).manipulation.grip_ended.connect(
		func(by, ..._others): last_grips.append(in_palm(server(item), by))
	)
	_teleport([hand])
	await frames()
	expect_answer(await ask(hand.request_throw), ACCEPTED)
	expect_eq(endings.all("reason"), [InteractionSystem.RELEASE_RELEASED], "endings")
	expect_near(last_grips[0], grip, 0.01, "pose in the palm")
	expect_less(endings.last("linear").length(), 0.2, "speed")


func test_the_item_comes_along_past_a_wall():
	await _hold()
	await add_wall(Vector3(5, 1, 0), {size = Vector3(0.2, 8, 20)})
	var grip = in_palm(item)
	_teleport([hand])
	await settle()
	expect_posed(item, pose_of(hand) * grip, 0.01)
	await seconds(1.0)
	expect_held(item)


func test_a_snap_turn_does_not_fling_the_item():
	await _hold()
	var grip = in_palm(item)
	for turn in 3:
		pawn.rotation.y += PI / 4.0
		hand.notify_teleported()
		await seconds(0.1)
	await ask(hand.request_throw)
	expect_less(endings.last("linear").length(), 0.2, "speed")
	expect_posed(item, pose_of(hand) * grip, 0.01)


func test_an_item_in_two_hands_comes_along():
	await add_hands()
	item = await hold_bar(_profile(), {mass = 5.0})
	var grip = in_palm(item, left)
	_teleport([left, right])
	await settle()
	expect_posed(item, pose_of(left) * grip, 0.01)
	expect_hands(item, [left, right])


func test_a_swing_after_the_teleport_throws_as_usual():
	await _hold()
	_teleport([hand])
	await during(0.3, func(time): hand.position.y = 2.0 * time)
	hand.position.y += 2.0 * TICK
	await ask(hand.request_throw)
	expect_near(endings.last("linear"), Vector3(0, 2, 0), 0.1)


func _hold():
	item = await hold_item(AHEAD, _profile(), {mass = 5.0})
	endings = watch(server(item).manipulation.grip_ended)


func _profile():
	return {movement = DIRECT if movement == "direct" else PHYSICS}


func _teleport(hands):
	pawn.position.x += 10.0
	pawn.rotation.y += PI / 4.0
	for moved in hands:
		moved.notify_teleported()
