extends PlayCase
## When focus starts and ends, and who hears of it.


func test_the_old_focus_ends_before_the_new_one_starts_in_one_update():
	var crate = await add_crate()
	var door = await add_door(ASIDE)
	var changes = watch(hand.focus_changed)
	var heard = []
	crate.manipulation.focus_ended.connect(func(by): heard.append(["end", by, _frame()]))
	door.interactable.focus_started.connect(func(by): heard.append(["start", by, _frame()]))
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq(changes.calls, [[crate, door]])
	expect_eq(heard, [["end", hand, heard[0][2]], ["start", hand, heard[0][2]]])


func test_both_components_of_a_target_hear_of_focus_once():
	var gadget = await add_gadget(ASIDE)
	var recorders = []
	for component in [gadget.manipulation, gadget.interactable]:
		recorders += [watch(component.focus_started), watch(component.focus_ended)]
	pawn.aim_at(ASIDE)
	await settle()
	pawn.aim_at(AHEAD)
	await settle()
	for recorder in recorders:
		expect_eq(recorder.calls, [[hand]])


func test_refresh_and_clear_act_at_once():
	var crate = await add_crate(ASIDE)
	var changes = watch(hand.focus_changed)
	pawn.aim_at(ASIDE)
	hand.refresh_focus()
	expect_eq(hand.get_focused_target(), crate)
	hand.clear_focus()
	expect_eq(hand.get_focused_target(), null)
	expect_eq(changes.calls, [[null, crate], [crate, null]])


func test_focus_is_searched_at_the_given_rate():
	configure(hand, {focus_update_hz = 5.0})
	await add_crate()
	var changes = watch(hand.focus_changed)
	# Every search finds the focus cleared, and so announces it anew.
	await during(2.0, func(_time): hand.clear_focus())
	expect_near(changes.all("previous").count(null), 10, 1, "searches")


func test_a_hand_that_awaits_or_holds_an_item_has_no_focus():
	var crate = await add_crate()
	hand.request_grab()
	expect(not hand.can_focus_new_target(), "no new focus while waiting")
	await settle()
	expect(not hand.can_focus_new_target(), "no new focus while holding")
	expect_eq(hand.get_focused_target(), null)
	await drop()
	expect(hand.can_focus_new_target(), "a free hand")
	expect_eq(hand.get_focused_target(), crate)


func test_shaking_a_small_item_starts_no_focus():
	await add_door(Vector3(0, 1.5, -2.5))
	var cube = await hold_crate(AHEAD, {size = Vector3.ONE * 0.05})
	var changes = watch(hand.focus_changed)
	var starts = watch(cube.manipulation.focus_started)
	await during(5.0, func(time): pawn.camera.rotation.y = 0.17 * sin(3.0 * TAU * time))
	expect_eq([changes.count, starts.count], [0, 0])
	expect_held(cube)


func test_an_item_that_another_player_holds_gets_no_focus():
	var crate = await add_crate()
	var rival = await add_rival()
	await grab(crate, rival)
	expect_eq(hand.get_focused_target(), null)
	expect(not hand.can_grab(crate), "can_grab to be false")
	await drop(rival)
	expect_eq(hand.get_focused_target(), crate)


func test_a_disabled_target_loses_focus():
	var door = await add_door()
	var ends = watch(door.interactable.focus_ended)
	server(door).interactable.enabled = false
	await settle()
	expect_eq(hand.get_focused_target(), null)
	expect_eq(ends.count, 1)


func test_an_inactive_hand_loses_focus():
	var door = await add_door()
	var ends = watch(door.interactable.focus_ended)
	hand.active = false
	await settle()
	expect_eq([hand.get_focused_target(), hand.can_focus_new_target()], [null, false])
	expect_eq(ends.count, 1)


func test_an_untracked_hand_loses_focus_until_it_is_tracked_again():
	var door = await add_door()
	hand.set_tracking_valid(false)
	await settle()
	expect_eq([hand.get_focused_target(), hand.can_focus_new_target()], [null, false])
	hand.set_tracking_valid(true)
	await settle()
	expect_eq(hand.get_focused_target(), door)


func test_a_freed_target_ends_the_focus():
	var crate = await add_crate()
	var changes = watch(hand.focus_changed)
	server(crate).free()
	await settle()
	expect_eq(hand.get_focused_target(), null)
	expect_eq(changes.all("current"), [null])


func test_a_freed_hand_ends_its_focus():
	var door = await add_door()
	var ends = watch(door.interactable.focus_ended)
	hand.free()
	await settle()
	expect_eq(ends.count, 1)


func test_can_grab_and_can_use_follow_the_components():
	for case in [[CRATE, true, false], [DOOR, false, true], [GADGET, true, true]]:
		var target = await add(case[0])
		expect_eq([hand.can_grab(target), hand.can_use(target)], case.slice(1), target.name)
		server(target).free()


func _frame():
	return Engine.get_process_frames()
