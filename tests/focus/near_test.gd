extends PlayCase
## A hand that takes what it touches.

const PALM := Vector3(0, 1.0, -0.6)

var near_hand: InteractorNode


func before_each():
	await super()
	near_hand = await add_near_hand(PALM)


func test_an_item_within_the_radius_is_found_in_any_direction():
	var crate = await add_crate(PALM + Vector3(0.28, 0, 0))
	expect_eq(near_hand.get_focused_target(), crate)
	expect_answer(await ask(near_hand.request_grab), ACCEPTED)
	expect_held(crate, near_hand)


func test_an_item_beyond_the_radius_is_not_found_even_straight_ahead():
	var crate = await add_crate(PALM + Vector3(0, 0, -0.33))
	expect_eq(near_hand.get_focused_target(), null)
	expect_answer(await grab(crate, near_hand), InteractionSystem.REJECT_NOT_REACHABLE)


func test_the_nearest_surface_wins_over_the_nearest_centre():
	await add_crate(PALM + Vector3(-0.15, 0, 0), {size = Vector3.ONE * 0.1})
	var plank = await add_crate(PALM + Vector3(0.55, 0, 0), {size = Vector3(1, 0.1, 0.1)})
	expect_eq(near_hand.get_focused_target(), plank)


func test_an_unsuitable_item_leaves_the_focus_to_the_next():
	await add_crate(PALM + Vector3(0.2, 0, 0), {"manipulation.grab_enabled": false})
	var other = await add_crate(PALM + Vector3(-0.27, 0, 0))
	expect_eq(near_hand.get_focused_target(), other)


func test_a_hand_inside_an_item_can_take_it():
	var crate = await add_crate(PALM)
	expect_eq(near_hand.get_focused_target(), crate)
	expect_answer(await grab(crate, near_hand), ACCEPTED)


func test_a_hand_just_behind_an_item_is_not_hidden_by_it():
	var crate = await add_crate(PALM.move_toward(EYES, 0.12), {size = Vector3.ONE * 0.1})
	expect_answer(await grab(crate, near_hand), ACCEPTED)


func test_an_item_behind_a_wall_is_not_found():
	await add_wall(PALM + Vector3(0, 0, -0.05))
	var crate = await add_crate(PALM + Vector3(0, 0, -0.25))
	expect_eq(near_hand.get_focused_target(), null)
	expect_answer(await grab(crate, near_hand), InteractionSystem.REJECT_NOT_REACHABLE)


func test_the_search_is_centred_on_the_palm():
	var crate = await add_crate(PALM + Vector3(0.45, 0, 0))
	configure(near_hand, {palm_offset = Transform3D(Basis(), Vector3(0.2, 0, 0))})
	await settle()
	expect_eq(near_hand.get_focused_target(), crate)
	expect_answer(await grab(crate, near_hand), ACCEPTED)


func test_a_target_knows_of_its_focus_and_its_holders():
	var crate = await add_crate(PALM + Vector3(0.2, 0, 0))
	var far = await add_crate(PALM + Vector3(2, 0, 0))
	var door = await add_door()
	expect_eq([crate.manipulation.has_local_focus(), crate.manipulation.is_held()], [true, false])
	expect_eq(far.manipulation.has_local_focus(), false)
	expect_eq(door.interactable.has_local_focus(), true)
	configure(hand, {active = false})
	expect_answer(await grab(crate, near_hand), ACCEPTED)
	await settle()
	expect_eq([crate.manipulation.has_local_focus(), crate.manipulation.is_held()], [false, true])
	expect_eq(door.interactable.has_local_focus(), false)


func test_each_hand_has_its_own_focus_and_item():
	var low = await add_crate(PALM + Vector3(0.2, 0, 0))
	var high = await add_crate()
	expect_answer(await ask(near_hand.request_grab), ACCEPTED)
	expect_eq(hand.get_focused_target(), high)
	expect_answer(await ask(hand.request_grab), ACCEPTED)
	expect_held(low, near_hand)
	expect_held(high, hand)
