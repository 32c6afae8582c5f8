extends PlayCase
## The ways in which a target within reach can still be unavailable.

const UNAVAILABLE := InteractionSystem.REJECT_UNAVAILABLE


class RightHanded:
	extends ManipulationNode

	func _can_begin_grip(interactor):
		return interactor.hand == InteractionSystem.HAND_RIGHT and get_hand_count() == 0


func test_grabbing_turned_off_leaves_using_on():
	var gadget = await add_gadget(AHEAD, {"manipulation.grab_enabled": false})
	expect_answer(await grab(gadget), UNAVAILABLE)
	expect_answer(await use(gadget), ACCEPTED)


func test_a_disabled_interactable_refuses_uses_and_grabs():
	var gadget = await add_gadget(AHEAD, {"interactable.enabled": false})
	expect_answer(await use(gadget), UNAVAILABLE)
	expect_answer(await grab(gadget), UNAVAILABLE)


func test_a_door_cannot_be_taken():
	expect_answer(await grab(await add_door()), UNAVAILABLE)


func test_a_plain_crate_cannot_be_used_where_it_lies():
	expect_answer(await use(await add_crate()), UNAVAILABLE)


func test_a_full_item_has_no_room_for_the_pawns_other_hand():
	var crate = await hold_crate(AHEAD, with_profile({maximum_hands = 1}))
	var near_hand = await add_near_hand(AHEAD + Vector3(0, 0, 0.2))
	expect_answer(await grab(crate, near_hand), UNAVAILABLE)
	expect_held(crate)


func test_a_script_can_refuse_a_hand():
	var crate = await add_crate(AHEAD, {"manipulation.script": RightHanded})
	expect_eq([hand.get_focused_target(), hand.can_grab(crate)], [null, false])
	expect_answer(await grab(crate), UNAVAILABLE)
	configure(hand, {hand = InteractionSystem.HAND_RIGHT})
	expect_answer(await grab(crate), ACCEPTED)


func test_an_unknown_option_is_refused():
	await add_door()
	expect_answer(await ask(hand.request_interaction.bind(&"kick")), UNAVAILABLE)


func test_an_inactive_hand_is_refused_until_it_is_active_again():
	var crate = await add_crate()
	hand.active = false
	expect_answer(await grab(crate), UNAVAILABLE)
	hand.active = true
	expect_answer(await grab(crate), ACCEPTED)


func test_a_hand_that_the_server_has_turned_off_is_refused():
	var crate = await add_crate()
	server(hand).active = false
	expect_answer(await grab(crate), UNAVAILABLE)


func test_a_target_disabled_while_the_request_travels_is_refused():
	var crate = await add_crate()
	var answers = watch(hand.action_completed)
	hand.request_grab()
	server(crate).manipulation.grab_enabled = false
	await settle()
	expect_eq(answers.all("reason"), [UNAVAILABLE])
	expect_free(crate)
