extends PlayCase
## The server's record of who holds and reserves what. All nodes here are the server's copies.

var bow: Prop
var arrow: Prop
var feather: Prop


func before_each():
	await super()
	arrow = server(await add_crate(ASIDE))
	feather = server(await add_crate(Vector3(1.5, 1.5, 0.5)))
	bow = server(await hold_crate())


func test_a_held_target_has_a_claimant_and_an_owner():
	expect(InteractionSystem.is_claimed(bow), "a claim")
	expect_eq(InteractionSystem.find_claimant(bow), server(hand))
	expect_eq(InteractionSystem.find_owning_pawn(bow), server(pawn))
	expect_eq(InteractionSystem.find_linked_parent(bow), null)
	expect_eq(_claimed(), [bow])


func test_a_free_target_has_neither():
	expect(not InteractionSystem.is_claimed(arrow), "no claim")
	expect_eq(InteractionSystem.find_hands(arrow), [])
	expect_eq(InteractionSystem.find_claimant(arrow), null)
	expect_eq(InteractionSystem.find_owning_pawn(arrow), null)


func test_a_reservation_belongs_to_the_pawn_that_holds_the_parent():
	expect(InteractionSystem.reserve_linked(arrow, bow), "the reservation to be made")
	expect(InteractionSystem.is_claimed(arrow), "a claim")
	expect_eq(InteractionSystem.find_hands(arrow), [])
	expect_eq(InteractionSystem.find_linked_parent(arrow), bow)
	expect_eq(InteractionSystem.find_owning_pawn(arrow), server(pawn))
	expect(bow in _claimed() and arrow in _claimed(), "both to be listed")


func test_a_reserved_target_is_refused_to_other_pawns_until_it_is_released():
	var rival = await add_rival()
	rival.look_at(feather.position)
	InteractionSystem.reserve_linked(feather, bow)
	expect_answer(await grab(feather, rival), InteractionSystem.REJECT_CLAIMED)
	InteractionSystem.release_linked(feather, bow)
	expect_answer(await grab(feather, rival), ACCEPTED)


func test_a_reserved_target_can_be_taken_by_its_own_pawn():
	var near_hand = await add_near_hand(ASIDE + Vector3(0.2, 0, 0))
	InteractionSystem.reserve_linked(arrow, bow)
	expect_answer(await grab(arrow, near_hand), ACCEPTED)


func test_what_another_pawn_holds_cannot_be_reserved():
	var rival = await add_rival()
	rival.look_at(feather.position)
	expect_answer(await grab(feather, rival), ACCEPTED)
	expect(not InteractionSystem.reserve_linked(feather, bow), "a refusal")
	expect_eq(InteractionSystem.find_linked_parent(feather), null)


func test_a_free_parent_cannot_reserve():
	expect(not InteractionSystem.reserve_linked(feather, arrow), "a refusal")
	expect_eq(_claimed(), [bow])


func test_reservations_cannot_form_a_cycle():
	expect(not InteractionSystem.reserve_linked(bow, bow), "no link to itself")
	InteractionSystem.reserve_linked(arrow, bow)
	InteractionSystem.reserve_linked(feather, arrow)
	expect(not InteractionSystem.reserve_linked(bow, arrow), "no cycle of two")
	expect(not InteractionSystem.reserve_linked(bow, feather), "no cycle of three")
	expect_eq(InteractionSystem.find_linked_parent(bow), null)


func test_only_its_own_parent_releases_a_reservation():
	InteractionSystem.reserve_linked(arrow, bow)
	InteractionSystem.release_linked(arrow, feather)
	expect_eq(InteractionSystem.find_linked_parent(arrow), bow)


func test_letting_go_of_the_parent_frees_the_whole_chain():
	_reserve_chain()
	await drop()
	expect_eq(_claimed(), [])


func test_freeing_the_parent_frees_the_whole_chain():
	_reserve_chain()
	bow.free()
	await settle()
	expect_eq(_claimed(), [])


func test_freeing_a_link_frees_what_hangs_from_it():
	_reserve_chain()
	arrow.free()
	await settle()
	expect_eq(_claimed(), [bow])


func test_reset_all_empties_the_ledger():
	_reserve_chain()
	InteractionSystem.reset_all(bow)
	expect_eq(_claimed(), [])


func _reserve_chain():
	InteractionSystem.reserve_linked(arrow, bow)
	InteractionSystem.reserve_linked(feather, arrow)
	expect_eq(_claimed().size(), 3, "claims")


func _claimed():
	return InteractionSystem.get_claimed_targets(stage.server.level)
