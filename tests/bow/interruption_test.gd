extends BowCase
## Every other end of a full draw clears the reservation, and never shoots.


func before_each():
	await super()
	await nock_and_draw()


func test_the_string_hand_loses_tracking():
	right.set_tracking_valid(false)
	await seconds(0.3)
	await settle()
	expect_no_shot()


func test_the_bow_hand_loses_tracking():
	left.set_tracking_valid(false)
	await seconds(0.3)
	await settle()
	await _expect_arrow_kept()


func test_the_string_hand_lets_go_while_it_is_untracked():
	right.set_tracking_valid(false)
	await drop(right)
	expect_no_shot()


func test_the_string_hand_lets_go_while_the_bow_hand_is_untracked():
	left.set_tracking_valid(false)
	await drop(right)
	expect_eq(shots.count, 0, "shots")
	expect_unnocked()
	expect_free(arrow)


func test_a_short_loss_of_tracking_is_no_interruption():
	right.set_tracking_valid(false)
	await seconds(0.1)
	right.set_tracking_valid(true)
	await settle()
	expect_nocked()
	await drop(right)
	expect_eq(shots.count, 1, "shots")


func test_the_string_hand_cancels_its_grip():
	right.cancel_grip(InteractionSystem.RELEASE_CANCELLED)
	await settle()
	expect_no_shot()


func test_the_server_cancels_the_arrows_grips():
	server(arrow).manipulation.cancel_all_grips()
	await settle()
	expect_no_shot()


func test_the_arrow_is_freed():
	var changes = watch(bow.nocked_arrow_changed)
	server(arrow).free()
	await settle()
	expect_eq(shots.count, 0, "shots")
	expect_unnocked()
	expect_eq(changes.all("arrow"), [null])
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [server(stave)])


func test_the_bow_is_dropped():
	await drop(left)
	await _expect_arrow_kept()


func test_the_bow_and_then_the_string_are_let_go_in_one_frame():
	left.request_release()
	await drop(right)
	expect_eq(shots.count, 0, "shots")
	expect_unnocked()
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [], "claims")


func test_the_bow_is_freed():
	server(stave).free()
	await settle()
	await _expect_arrow_kept()


func test_the_bow_node_is_freed():
	for copy in copies(bow):
		copy.free()
	await settle()
	await _expect_arrow_kept()


func test_the_game_cancels_the_nock():
	server(bow).cancel_nock()
	await settle()
	await _expect_arrow_kept()


func test_everything_is_reset():
	InteractionSystem.reset_all(stage.server.level)
	await settle()
	expect_no_shot()
	expect_everywhere_at(arrow, QUIVER + Vector3.FORWARD * HALF_LENGTH)


func test_the_archer_leaves():
	var watcher = await join_late()
	if mode == "client":
		stage.local.hang_up()
	else:
		for copy in copies(pawn):
			copy.free()
	await settle()
	expect_eq(shots.count, 0, "shots")
	expect_unnocked()
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [], "claims")
	expect_eq(stage.copy(arrow, watcher).manipulation.get_hands(), [])
	expect_eq(bow.get_nocked_arrow(), null, "the arrow on the archer's own machine")


func _expect_arrow_kept():
	expect_unnocked()
	expect_held(arrow, right)
	await move_hand(QUIVER, right)
	expect_everywhere_at(arrow.get_node("Tail"), QUIVER)
	await drop(right)
	expect_no_shot()
