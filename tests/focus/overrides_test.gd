extends UseCase
## A target's own reach and view angle, for each search mode.

var search: String


func variants():
	return combine({mode = ["offline", "client"], search = SEARCHES.keys()})


func before_each():
	await super()
	configure(hand, SEARCHES[search])


func test_a_shorter_reach_applies():
	set_limit("distance_tolerance", 0.0)
	var switch = await add_switch([], {max_distance = 0.05})
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(switch), InteractionSystem.REJECT_NOT_REACHABLE)


func test_a_longer_reach_applies_to_all_but_a_near_hand():
	var switch = await add_switch([], {max_distance = 6.0}, Vector3(0, 1.5, -5))
	expect_eq(hand.get_focused_target(), null if search == "near" else switch)
	expect_answer(
		await use(switch), InteractionSystem.REJECT_NOT_REACHABLE if search == "near" else ACCEPTED
	)


func test_a_longer_reach_is_not_for_grabs_or_for_other_targets():
	var gadget = await add_gadget(Vector3(0, 1.5, -5), {"interactable.max_distance": 6.0})
	expect_answer(await grab(gadget), InteractionSystem.REJECT_NOT_REACHABLE)
	var plain = await add_switch([], {}, Vector3(0, 1.5, -4))
	expect(hand.get_focused_target() != plain, "no focus beyond the hand's own reach")
	expect_answer(await use(plain), InteractionSystem.REJECT_NOT_REACHABLE)


func test_an_angle_applies_to_all_but_a_near_hand():
	var knob = {position = Vector3(1, 0, 0), interaction_angle = deg_to_rad(10.0)}
	var switch = await add_switch([], knob)
	expect_eq(hand.get_focused_target(), switch if search == "near" else null)
	expect_answer(
		await use(switch), ACCEPTED if search == "near" else InteractionSystem.REJECT_BAD_ANGLE
	)
