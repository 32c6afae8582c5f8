extends "hands_case.gd"
## Passing an item from one hand to the other.

const SWAPS := {allow_hand_swap = true}
const NEAR_GRIP := Transform3D(Basis(Vector3.UP, 0.5), AT + Vector3(-0.04, -0.02, 0.03))


func test_a_pistol_is_passed_with_no_drop_and_no_jump():
	for movement in [ManipulationProfile.MOVEMENT_DIRECT, ManipulationProfile.MOVEMENT_PHYSICS]:
		var parts = await add_pistol(AT, ALIGNED.merged(SWAPS).merged({movement = movement}))
		var pistol = parts[0]
		await squeeze_at(right, AT)
		var endings = watch(server(pistol).manipulation.grip_ended)
		await glide(left, NEAR_GRIP)
		await frames(3)
		var before = pistol.global_position
		left.set_input(&"grip", 1.0)
		await end_of_frame()
		if movement == ManipulationProfile.MOVEMENT_DIRECT:
			expect_figure(
				"jump at the squeeze, m", pistol.global_position.distance_to(before), 0.001
			)
		var watchers = [pistol, server(pistol)]
		expect_figure("longest step of the ease, m", await _longest_step(watchers), 0.03)
		expect_held(pistol, player.left_hand)
		expect_empty(player.right_hand)
		expect_eq(endings.all("last"), [false], "endings that left it with no hand")
		expect_eq(endings.all("reason"), [InteractionSystem.RELEASE_HANDED_OVER], "reasons")
		await open(right)
		expect_everywhere_at(pistol, palm_of(left), 0.006)
		expect(parts[2].manipulation.is_attached(), "the magazine to stay in")
		await open(left)
		for part in [parts[2], pistol]:
			stage.call_on(part, func(copy): copy.free())


func test_an_unaligned_item_stays_where_it_is_while_both_hands_move():
	var mug = place_item(AT, Vector3.ONE * 0.1, SWAPS.merged({maximum_hands = 1}))
	await squeeze_at(right, AT + Vector3.RIGHT * 0.06)
	await glide(left, AT + Vector3.LEFT * 0.06)
	var grip = in_palm(mug, player.left_hand)
	var worst = [0.0]
	for frame in 60:
		var middle = AT + Vector3.UP * 0.1 * sin(frame * TAU / 60)
		put(right, middle + Vector3.RIGHT * 0.06)
		put(left, middle + Vector3.LEFT * 0.06)
		left.set_input(&"grip", float(frame >= 28))
		await end_of_frame()
		worst[0] = maxf(worst[0], gap(in_palm(mug, player.left_hand), grip))
		await frames()
	await settle()
	expect_held(mug, player.left_hand)
	expect_figure(
		"slip in the hands, m", maxf(worst[0], gap(in_palm(mug, player.left_hand), grip)), 0.001
	)


func test_without_the_property_the_other_hand_is_refused():
	var pistol = (await add_pistol(AT, ALIGNED))[0]
	await squeeze_at(right, AT)
	await squeeze_at(left, NEAR_GRIP)
	expect_held(pistol, player.right_hand)


func test_a_rifle_aligns_to_the_hand_that_is_left():
	var fore = {position = Vector3(0, 0, -0.3), allow_first_hand = false, radius = 0.1}
	var rifle = place_item(
		AT, Vector3(0.04, 0.08, 0.8), ALIGNED.merged(SWAPS), [{radius = 0.1}, fore]
	)
	await squeeze_at(right, AT)
	await squeeze_at(left, Transform3D(Basis(Vector3.UP, 0.4), AT + Vector3(-0.05, 0, -0.3)))
	expect_eq(rifle.manipulation.get_hands(), [player.right_hand, player.left_hand], "hands")
	await open(right)
	expect_everywhere_at(rifle, palm_of(left).translated_local(Vector3.BACK * 0.3))


func test_an_equipped_item_keeps_its_slot_and_a_wheel_its_travel():
	var inventory = place_node(InteractionInventory, player)
	var mug = place_item(AT, Vector3.ONE * 0.1, SWAPS.merged({maximum_hands = 1}))
	await squeeze_at(right, AT)
	expect_answer(await ask(hand.request_assign_slot.bind(2)), ACCEPTED)
	await squeeze_at(left, AT + Vector3.LEFT * 0.05)
	expect_held(mug, player.left_hand)
	expect_eq(inventory.find_slot(mug), 2, "slot")
	await open(right)
	await glide(left, LEFT + Vector3.UP * 0.3)
	await open(left)

	var turns = {constraint = ManipulationProfile.CONSTRAINT_ROTARY, constraint_axis = Vector3.BACK}
	var profile = SWAPS.merged(turns).merged({maximum_hands = 1})
	var wheel = place_box(AnimatableBody3D, AT, Vector3(0.4, 0.4, 0.03), profile)
	for tracker in [right, left]:
		await squeeze_at(tracker, AT + Vector3(0.15, 0, 0.03))
		await glide(tracker, AT + Vector3(0, 0.15, 0.03))
	await settle()
	expect_held(wheel, player.left_hand)
	expect_near(server(wheel).manipulation.get_handle_value(), PI, 0.01, "two quarter turns")


func test_an_item_can_forbid_distance_grabs():
	var far = place_item(RIGHT + Vector3.FORWARD, Vector3.ONE * 0.2, {allow_distance_grab = false})
	await settle()
	expect_eq(hand.get_focused_target(), null, "focus")
	expect_answer(await grab(far), InteractionSystem.REJECT_NOT_REACHABLE)
	expect("allow_distance_grab" in hand.explain(far), "the explanation to name the property")
	await glide(right, far.position + Vector3.BACK * 0.15)
	expect_answer(await grab(far), ACCEPTED)


func _longest_step(nodes: Array) -> float:
	var places = nodes.map(func(node): return node.global_position)
	var step = func():
		var longest = 0.0
		for index in nodes.size():
			longest = maxf(longest, nodes[index].global_position.distance_to(places[index]))
			places[index] = nodes[index].global_position
		return longest
	return await worst_of(0.4 if mode == "offline" else 0.9, step)
