extends "explain_case.gd"
## Hands that can do nothing, and what may be passed for a target.

const INVALID_POSE := InteractionSystem.REJECT_INVALID_POSE

var crate: Prop


func before_each():
	await super()
	crate = place_crate()


func test_inactive():
	configure(hand, {active = false})
	await expect_grab(crate, UNAVAILABLE, ["active"])


func test_paused():
	await settle()
	process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await expect_grab(crate, UNAVAILABLE, ["paused"])


func test_untracked():
	hand.set_tracking_valid(false)
	await expect_grab(crate, INVALID_POSE, ["tracking", "set_tracking_valid"])


func test_controlled_by_another_peer():
	configure(hand, {controller_peer = 77})
	await settle()
	expect_words(hand.explain(crate), ["peer 77", "controller_peer"])
	expect(not hand.is_locally_controlled())


func test_too_far_from_its_pawn():
	configure(hand, {max_origin_distance_override = 1.0})
	await expect_grab(crate, INVALID_POSE, ["max_origin_distance", "1.50 m", pawn.name])


func test_pushed_through_a_wall():
	configure(hand, SEARCHES.near)
	var wall = await add_wall(Vector3(0, 1.5, -0.7))
	await expect_grab(crate, INVALID_POSE, [wall.name, "between the eyes and the hand"])
	expect_words(hand.explain(null), [wall.name])


func test_eyes_through_a_ceiling():
	var ceiling = await add_wall(Vector3(0, 1.2, 0), {size = Vector3(1, 0.02, 1)})
	await expect_grab(crate, INVALID_POSE, [ceiling.name, "its eyes"])


func test_outside_the_tree():
	var loose = InteractorNode.new()
	expect_words(loose.explain(crate), ["not in the tree"])
	loose.free()


func test_asked_in_the_frame_that_made_them():
	expect_words(hand.explain(crate), ["can be taken" if mode == "offline" else "greeted"])


func test_a_part_stands_for_its_target():
	await settle()
	for part in [crate.manipulation, crate.get_node("Shape")]:
		expect_eq(hand.explain(part), hand.explain(crate), "the explanation of %s" % part.name)
	await expect_grab(crate.manipulation, ACCEPTED)


func test_the_root_of_a_scene_whose_target_is_below():
	var holder = stage.place(func(): return Node3D.new(), stage.local.level)
	var inner = stage.place(CRATE, holder, {position = ASIDE})
	await expect_grab(holder, InteractionSystem.REJECT_INVALID_TARGET, [inner.name])


func test_a_target_that_is_gone():
	await settle()
	stage.local.level.remove_child(crate)
	expect_words(hand.explain(crate), [crate.name, "not in the tree"])
	var gone = crate
	crate.free()
	expect_words(hand.explain(gone), ["freed"])


func test_what_is_no_node():
	for odd in [5, "Crate", Resource.new()]:
		expect_error("explain()", "takes a node")
		expect_words(hand.explain(odd), ["no node"])


func test_a_target_of_another_world():
	var viewport = stage.place(
		func(): return SubViewport.new(), stage.local.level, {own_world_3d = true}
	)
	var far = stage.place(CRATE, viewport, {position = AHEAD})
	crate.position = ASIDE
	await expect_grab(far, NOT_REACHABLE, ["World3D"])


func test_explaining_changes_nothing():
	await settle()
	var events = [watch(hand.focus_changed), watch(hand.action_completed)]
	for time in 3:
		hand.explain(null)
	await settle()
	expect_eq(events.map(func(seen): return seen.count), [0, 0], "signals")
	expect_free(crate)
