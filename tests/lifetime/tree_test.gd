extends PlayCase
## Nodes that move in the tree, pause, or are replaced along with their level.


func test_reparenting_a_held_item_keeps_the_grip():
	var shelf = await add(func(): return Node3D.new(), Vector3(3, 0, 0))
	var crate = await hold_crate()
	var endings = watch(server(crate).manipulation.grip_ended)
	for copy in copies(crate):
		copy.reparent(stage.copy(shelf, stage.machine_of(copy)))
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq(endings.count, 0, "endings")
	expect_held(crate)
	expect_everywhere_at(crate, ASIDE)
	await drop()
	expect_free(crate)


func test_a_pawn_that_re_enters_within_a_frame_keeps_its_grip():
	var crate = await hold_crate()
	for copy in copies(pawn):
		var level = copy.get_parent()
		level.remove_child(copy)
		level.add_child(copy)
	await seconds(1.0)
	expect_held(crate)
	expect_answer(await drop(), ACCEPTED)


func test_a_hand_that_comes_back_later_is_empty_and_works():
	var crate = await hold_crate()
	var hands = copies(hand)
	var cameras = copies(pawn.camera)
	for i in hands.size():
		cameras[i].remove_child(hands[i])
	await settle()
	expect_free(crate)
	for i in hands.size():
		cameras[i].add_child(hands[i])
	await settle()
	expect_empty()
	expect_answer(await grab(crate), ACCEPTED)


func test_an_item_that_comes_back_later_is_free_and_works():
	var crate = await hold_crate()
	var crates = copies(crate)
	var levels = copies(stage.local.level)
	for i in crates.size():
		levels[i].remove_child(crates[i])
	await settle()
	for i in crates.size():
		levels[i].add_child(crates[i])
	await settle()
	expect_free(crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_a_reloaded_level_starts_afresh():
	var doomed = await add_crate(ASIDE)
	var crate = await hold_crate()
	var paths = [doomed, crate, pawn].map(func(node): return node.get_path())
	server(doomed).free()
	await settle()
	stage.reload()
	await settle()
	hand = get_node(paths[2]).hand
	expect(has_node(paths[0]), "the freed target to be back")
	expect_free(get_node(paths[1]))
	expect_answer(await grab(get_node(paths[1])), ACCEPTED)


func test_a_pause_longer_than_the_pose_timeout_keeps_the_grip():
	var crate = await hold_crate()
	get_tree().paused = true
	await seconds(2.0)
	expect_held(crate)
	get_tree().paused = false
	await seconds(1.0)
	expect_held(crate)
	expect_answer(await drop(), ACCEPTED)


func test_a_paused_hand_is_refused():
	var crate = await add_crate(AHEAD, {process_mode = PROCESS_MODE_ALWAYS})
	get_tree().paused = true
	expect_answer(await grab(crate), InteractionSystem.REJECT_UNAVAILABLE)
	get_tree().paused = false
	expect_answer(await grab(crate), ACCEPTED)


func test_a_paused_target_is_refused():
	configure(pawn, {process_mode = PROCESS_MODE_ALWAYS})
	var door = await add_door()
	get_tree().paused = true
	expect_answer(await use(door), InteractionSystem.REJECT_UNAVAILABLE)


func test_a_pause_does_not_stop_nodes_that_always_process():
	configure(pawn, {process_mode = PROCESS_MODE_ALWAYS})
	var door = await add_door(AHEAD, {process_mode = PROCESS_MODE_ALWAYS})
	get_tree().paused = true
	expect_answer(await use(door), ACCEPTED)


func test_a_target_that_is_enabled_again_works():
	var crate = await hold_crate()
	for process in [PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]:
		configure(crate, {process_mode = process})
		await settle()
	expect_free(crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_nodes_that_never_enter_the_tree_answer_their_getters():
	var loose_pawn = PAWN.instantiate()
	var gadget = GADGET.instantiate()
	expect_eq(loose_pawn.hand.get_held_target(), null)
	expect_eq(loose_pawn.hand.get_focused_target(), null)
	expect_eq(loose_pawn.hand.can_focus_new_target(), false)
	expect_eq(gadget.manipulation.get_hands(), [])
	gadget.free()
	loose_pawn.free()
