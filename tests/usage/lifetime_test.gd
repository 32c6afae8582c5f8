extends PhaseCase
## Either side of a use goes away, in each phase.


func variants():
	return combine({mode = ["offline", "client"], phase = PHASES.keys()})


func before_each():
	await super()
	await reach_phase()


func test_the_player_cancels():
	hand.cancel_use()
	await _expect_recovery()


func test_the_server_cancels():
	# The server cannot cancel what it has not heard of.
	await until(func(): return phase != "pending" or server(hand).get_used_target())
	server(hand).cancel_use()
	await _expect_recovery()


func test_the_hand_is_turned_off():
	hand.active = false
	await settle()
	hand.active = true
	await _expect_recovery()


func test_the_hand_leaves_the_tree():
	var hands = copies(hand)
	var parents = copies(pawn.camera)
	for i in hands.size():
		parents[i].remove_child(hands[i])
	await settle()
	for i in hands.size():
		parents[i].add_child(hands[i])
		hands[i].owner = parents[i].owner
	await _expect_recovery()


func test_the_pawn_is_freed():
	for copy in copies(pawn):
		copy.free()
	await expect_seat_usable(await add_player(stage.local))


func test_the_target_is_disabled():
	server(seat).interactable.enabled = false
	await settle()
	server(seat).interactable.enabled = true
	await _expect_recovery()


func test_the_target_is_freed():
	server(seat).free()
	await settle()
	expect_hand_balanced()
	expect_ability_balanced()
	expect_idle()
	pawn.aim_at(AHEAD)
	expect_answer(await use(await add_switch()), ACCEPTED)


func _expect_recovery():
	await settle()
	expect_hand_balanced()
	expect_idle()
	await expect_seat_usable(hand)
