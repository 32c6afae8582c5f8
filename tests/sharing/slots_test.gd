extends SharingCase
## With [code]SHARING_SHARED[/code], an item takes two hands in all, of any pawns.


func variants():
	return combine({mode = ["offline", "client"]})


func test_a_second_pawn_joins_and_the_first_stays_the_owner():
	var box = await hold_box(AHEAD, SHARED)
	var starts = watch(server(box).manipulation.grip_started)
	expect_offered(box, partner, true)
	expect_answer(await grab(box, partner), ACCEPTED)
	expect_hands(box, [hand, partner])
	expect_eq(starts.calls, [[server(partner), false]], "grips started")
	expect_eq(InteractionSystem.find_owning_pawn(server(box)), server(pawn))
	await drop()
	expect_hands(box, [partner])
	expect_eq(InteractionSystem.find_owning_pawn(server(box)), server(pawn_of(partner)))


func test_a_third_pawn_must_wait_for_a_free_place():
	var third = await add_rival(RoughWire.new())
	var box = await hold_box(AHEAD, SHARED)
	await grab(box, partner)
	await _expect_no_place(box, third)
	await drop()
	expect_offered(box, third, true)
	expect_answer(await grab(box, third), ACCEPTED)
	expect_hands(box, [partner, third])


func test_of_two_who_ask_for_the_last_place_one_gets_it():
	var rivals = [partner, await add_rival(RoughWire.new())]
	var box = await hold_box(AHEAD, SHARED)
	var answers = rivals.map(func(each): return watch(each.action_completed))
	for each in rivals:
		each.request_grab()
	await settle()
	var verdicts = answers[0].all("accepted") + answers[1].all("accepted")
	expect_eq([verdicts.count(true), verdicts.count(false)], [1, 1], "accepted and refused")
	expect_hands(box, [hand, rivals[verdicts.find(true)]])
	expect_agreed(box)


func test_one_pawn_may_take_both_places():
	var box = await hold_box(AHEAD, SHARED)
	var other = await add_near_hand(AHEAD + Vector3(0, 0.15, 0))
	expect_answer(await grab(box, other), ACCEPTED)
	await _expect_no_place(box, partner)
	expect_hands(box, [hand, other])


func test_a_one_handed_item_takes_one_hand_of_each_pawn():
	var box = await hold_box(AHEAD, SHARED.merged({maximum_hands = 1}))
	await _expect_no_place(box, await add_near_hand(AHEAD + Vector3(0, 0.15, 0)))
	expect_answer(await grab(box, partner), ACCEPTED)
	expect_hands(box, [hand, partner])


func test_a_handle_is_never_shared():
	var drawer = await add_drawer()
	configure(drawer, {"manipulation.profile.sharing": SHARED.sharing})
	expect_answer(await grab(drawer), ACCEPTED)
	await _expect_no_place(drawer, partner)
	expect_held(drawer)


func test_a_reset_ends_both_grips():
	var box = await hold_box(AHEAD, SHARED)
	await grab(box, partner)
	await glide({hand: RISE, partner: RISE})
	server(box).manipulation.reset_manipulation()
	await settle()
	expect_empty()
	expect_empty(partner)
	expect_posed(box, AHEAD)


func test_freeing_the_item_empties_both_hands():
	var box = await hold_box(AHEAD, SHARED)
	await grab(box, partner)
	server(box).queue_free()
	await settle()
	expect_empty()
	expect_empty(partner)


func _expect_no_place(item, by):
	expect_offered(item, by, false)
	var reason = await grab(item, by)
	expect(reason in [CLAIMED, InteractionSystem.REJECT_UNAVAILABLE], "a refusal, not %d" % reason)
