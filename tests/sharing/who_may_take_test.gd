extends SharingCase
## What [code]SHARING_HAND_OVER[/code] lets another pawn take, and what it does not.


func variants():
	return combine({mode = ["offline", "client"]})


func test_an_exclusive_item_is_neither_offered_nor_given():
	var box = await hold_box()
	expect_offered(box, partner, false)
	expect_answer(await grab(box, partner), CLAIMED)
	expect_held(box)


func test_both_of_the_givers_hands_lose_it():
	await add_hands(AHEAD + Vector3(0, 0, 0.1))
	var bar = await add_box(AHEAD, HAND_OVER, {size = BAR})
	await grab(bar, left)
	expect_answer(await grab(bar, right), ACCEPTED)
	expect_hands(bar, [left, right])
	var endings = watch(server(bar).manipulation.grip_ended)
	expect_answer(await grab(bar, partner), ACCEPTED)
	var handed_over = InteractionSystem.RELEASE_HANDED_OVER
	expect_eq(endings.all("reason"), [handed_over, handed_over])
	expect_hands(bar, [partner])
	expect_empty(left)
	expect_empty(right)


func test_it_can_go_back_and_forth():
	var box = await hold_box(AHEAD, HAND_OVER)
	for taker in [partner, hand, partner, hand]:
		expect_answer(await grab(box, taker), ACCEPTED)
		expect_held(box, taker)
	expect_posed(box, Transform3D(Basis(), AHEAD), 0.005)


func test_a_reserved_item_is_not_handed_over():
	var box = await hold_box(AHEAD, HAND_OVER)
	var arrow = await add_box(AHEAD + Vector3(0.5, 0, 0), HAND_OVER)
	expect(InteractionSystem.reserve_linked(server(arrow), server(box)), "a reservation")
	await settle()
	expect_answer(await grab(arrow, partner), CLAIMED)
	expect_held(box)


func test_an_item_in_use_is_not_handed_over():
	var option = InteractionOption.new()
	option.id = &"wind"
	option.ability = InteractionWaitAbility.new()
	option.ability.duration = 10.0
	var options: Array[InteractionOption] = [option]
	var gadget = await add_gadget(
		AHEAD, with_profile(HAND_OVER).merged({"interactable.options": options})
	)
	expect_answer(await use(gadget), ACCEPTED)
	expect_answer(await grab(gadget, partner), CLAIMED)
	expect_eq(hand.get_used_target(), gadget, "used target")


func test_a_drawer_is_handed_over_where_it_stands():
	var drawer = await add_drawer()
	configure(drawer, {"manipulation.profile.sharing": HAND_OVER.sharing})
	await grab(drawer)
	await glide({hand: Vector3(0.1, 0, 0)})
	expect_answer(await grab(drawer, partner), ACCEPTED)
	await glide({hand: Vector3(0.3, 0, 0)})
	expect_held(drawer, partner)
	expect_posed(drawer, AHEAD + Vector3(0.1, 0, 0))
