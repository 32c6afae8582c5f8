extends PlayCase
## Every way in which a grip ends without the player letting go. None of them throws.

const CANCELLED := InteractionSystem.RELEASE_CANCELLED

var item: Prop
var endings: Recorder


func before_each():
	await super()
	item = await add_gadget()
	endings = watch(server(item).manipulation.grip_ended)
	expect_answer(await grab(item), ACCEPTED)
	await during(0.1, func(time): pawn.camera.rotation.y = 3.0 * time)


func test_the_player_cancels_with_a_reason():
	hand.cancel_grip(InteractionSystem.RELEASE_RECENTERED)
	await _expect_let_go(InteractionSystem.RELEASE_RECENTERED)


func test_a_cancellation_never_counts_as_an_intended_release():
	hand.cancel_grip(InteractionSystem.RELEASE_RELEASED)
	await _expect_let_go(CANCELLED)


func test_the_server_cancels_a_hands_grip():
	server(hand).cancel_grip(CANCELLED)
	await _expect_let_go(CANCELLED)


func test_the_server_cancels_all_grips():
	server(item).manipulation.cancel_all_grips()
	expect_eq(server(item).manipulation.get_hand_count(), 0, "hands at once")
	await _expect_let_go(CANCELLED)


func test_the_item_is_reset():
	server(item).manipulation.reset_manipulation()
	await _expect_let_go(CANCELLED)


func test_grabbing_is_turned_off():
	server(item).manipulation.grab_enabled = false
	await _expect_let_go(CANCELLED)


func test_the_interactable_is_disabled():
	server(item).interactable.enabled = false
	await _expect_let_go(CANCELLED)


func test_the_items_processing_is_disabled():
	configure(item, {process_mode = PROCESS_MODE_DISABLED})
	await _expect_let_go(CANCELLED)


func test_the_pawns_processing_is_disabled():
	pawn.process_mode = PROCESS_MODE_DISABLED
	await _expect_let_go(CANCELLED)


func test_the_player_turns_the_hand_off():
	hand.active = false
	await _expect_let_go(CANCELLED)


func test_the_server_turns_the_hand_off():
	server(hand).active = false
	await _expect_let_go(CANCELLED)


func test_the_hand_goes_to_another_controller():
	configure(hand, {controller_peer = 1 if mode == "client" else 2})
	await _expect_let_go(CANCELLED)


func test_tracking_stays_lost_for_the_grace_time():
	configure(hand, {tracking_loss_grace = 0.5})
	hand.set_tracking_valid(false)
	await seconds(0.45)
	expect_held(item)
	await seconds(0.1)
	await _expect_let_go(InteractionSystem.RELEASE_TRACKING_LOST)


func test_short_tracking_losses_do_not_add_up():
	for repeat in 5:
		hand.set_tracking_valid(false)
		await seconds(0.15)
		hand.set_tracking_valid(true)
		await seconds(0.1)
	expect_held(item)


func test_the_hand_is_freed():
	for copy in copies(hand):
		copy.free()
	await settle()
	expect_dropped(endings, CANCELLED)
	expect_eq(endings.all("hand"), [null])
	expect_free(item)


func test_the_pawn_is_freed_on_its_own_machine_first():
	pawn.queue_free()
	await settle()
	expect_dropped(endings, CANCELLED)
	expect_free(item)


func test_the_item_leaves_the_tree():
	var removed = copies(item)
	var decider = server(item)
	for copy in removed:
		copy.get_parent().remove_child(copy)
	await settle()
	expect_dropped(endings, InteractionSystem.RELEASE_TARGET_INVALID)
	expect(not decider.freeze, "the body not to stay frozen")
	expect_empty()
	for copy in removed:
		if is_instance_valid(copy):
			copy.free()


func test_the_item_is_freed():
	var changes = watch(hand.held_target_changed)
	server(item).free()
	await settle()
	expect_empty()
	expect_eq(changes.all("target"), [null])
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [])
	pawn.aim_at(AHEAD)
	await hold_crate()


func test_only_the_manipulation_node_is_freed():
	await settle()
	for copy in copies(item):
		copy.manipulation.free()
	await settle()
	expect_empty()
	expect(not server(item).freeze, "the body not to stay frozen")
	expect_eq(server(item).get_collision_exceptions(), [])
	expect_answer(await use(item), ACCEPTED)


func _expect_let_go(reason):
	await settle()
	expect_dropped(endings, reason)
	expect_free(item)
	expect_empty()
	expect_near(server(item).linear_velocity, Vector3.ZERO, 0.001, "the body's velocity")
