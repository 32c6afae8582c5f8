extends GripCase
## Who may add a second hand, and how two hands steer an item.

const MIDPOINT := {two_hand_pivot = ManipulationProfile.PIVOT_MIDPOINT}
const UNAVAILABLE := InteractionSystem.REJECT_UNAVAILABLE
const QUARTER_TURN := Basis(Vector3.UP, PI / 2.0)
const LEFT_PALM := MIDDLE - HALF_SPAN


func before_each():
	await super()
	await add_hands()


func test_events_tell_the_first_and_the_last_hand():
	var bar = await add_item(MIDDLE, {}, {size = BAR})
	var started = watch(server(bar).manipulation.grip_started)
	var ended = watch(server(bar).manipulation.grip_ended)
	await grab(bar, left)
	expect_eq(right.get_focused_target(), bar, "the free hand's focus")
	await ask(right.request_grab)
	expect_hands(bar, [left, right])
	await drop(left)
	expect_hands(bar, [right])
	await drop(right)
	expect_eq(started.calls, [[server(left), true], [server(right), false]])
	expect_eq(ended.all("last"), [false, true])
	expect_free(bar)


func test_both_hands_can_take_and_leave_it_in_one_frame():
	var bar = await add_item(MIDDLE, {}, {size = BAR})
	left.request_grab()
	await ask(right.request_grab)
	expect_eq(bar.manipulation.get_hand_count(), 2)
	left.request_release(Vector3.UP)
	await throw(Vector3.UP, Vector3.ZERO, right)
	expect_near(server(bar).linear_velocity, Vector3.UP, 0.01)


func test_a_third_hand_is_refused():
	var bar = await hold_bar()
	pawn.aim_at(MIDDLE)
	expect_answer(await grab(bar), UNAVAILABLE)
	expect_hands(bar, [left, right])


func test_a_one_handed_item_refuses_a_second_hand():
	var bar = await hold_item(MIDDLE, {maximum_hands = 1}, {size = BAR}, left)
	expect_answer(await grab(bar, right), UNAVAILABLE)


func test_another_pawn_cannot_add_its_hand():
	var item = await hold_item(AHEAD)
	expect_answer(await grab(item, await add_rival()), InteractionSystem.REJECT_CLAIMED)


func test_it_turns_about_the_primary_hand():
	var bar = await hold_bar()
	await glide({right: LEFT_PALM + Vector3(0, 0, -0.6)})
	expect_posed(bar, Transform3D(QUARTER_TURN, LEFT_PALM + Vector3(0, 0, -0.2)))


func test_it_can_turn_about_the_midpoint():
	var bar = await hold_bar(MIDPOINT)
	await glide({right: LEFT_PALM + Vector3(0, 0, -0.6)})
	expect_posed(bar, Transform3D(QUARTER_TURN, LEFT_PALM + Vector3(0, 0, -0.3)))


func test_it_rolls_with_the_wrists():
	var bar = await hold_bar()
	for step in 20:
		left.rotate_x(0.1)
		right.rotate_x(0.1)
		await frames()
	await settle()
	expect_posed(bar, Transform3D(Basis(Vector3.RIGHT, 2.0), MIDDLE))


func test_a_wrist_does_not_pull_the_aim_off_the_other_hand():
	var bar = await hold_bar()
	await during(0.3, func(time): left.rotation.y = 3.0 * time)
	await settle()
	expect_posed(bar, Transform3D(Basis(), MIDDLE))


func test_one_hand_can_circle_the_other_over_the_top():
	var bar = await hold_bar()
	for step in range(1, 61):
		var turn = Basis(Vector3.BACK, TAU * step / 60.0)
		right.position = LEFT_PALM + turn * HALF_SPAN * 2.0
		await frames()
		expect_near(pose_of(bar).basis.y, turn.y, 0.01, "the bar's top")
	await settle()
	expect_posed(bar, Transform3D(Basis(), MIDDLE))


func test_the_remaining_hand_carries_it_alone():
	var bar = await hold_bar()
	await drop(left)
	var grip = in_palm(bar, right)
	right.rotation = Vector3(0.3, 1.0, 0.2)
	await glide({left: MIDDLE + Vector3.DOWN * 0.5, right: MIDDLE + Vector3.UP * 0.3})
	expect_posed(bar, pose_of(right) * grip)


func test_a_second_hand_keeps_its_offset_on_an_aligned_item():
	var profile = {alignment = ManipulationProfile.ALIGNMENT_ALIGN}
	var bar = await hold_bar(profile, {size = Vector3(1, 0.1, 0.1)})
	expect_posed(bar, pose_of(left))


func test_hands_that_start_together_steer_once_they_part():
	await glide({right: LEFT_PALM})
	var bar = await hold_bar()
	await glide({right: LEFT_PALM + Vector3(0.4, 0, 0)})
	expect_posed(bar, Transform3D(Basis(), MIDDLE))
	await glide({right: LEFT_PALM + Vector3(0, 0, -0.4)})
	expect_posed(bar, Transform3D(QUARTER_TURN, LEFT_PALM + Vector3(0, 0, -0.2)))


func test_hands_that_coincide_still_carry_it():
	var bar = await hold_bar()
	await glide({right: LEFT_PALM})
	await glide({left: LEFT_PALM + Vector3.UP * 0.4, right: LEFT_PALM + Vector3.UP * 0.4})
	expect_posed(bar, Transform3D(Basis(), MIDDLE + Vector3.UP * 0.4))


func test_hands_can_come_and_go_on_the_run():
	var bar = await hold_item(MIDDLE, {}, {size = BAR}, left)
	var run = func(_time):
		expect_near(pawn.to_local(bar.global_position), MIDDLE, 0.001, "the bar's place")
		pawn.position.x += 5.0 * TICK
		pawn.rotation.y += 2.0 * TICK
	right.request_grab_target(bar)
	await during(0.4, run)
	left.request_release()
	await during(0.4, run)
	expect_hands(bar, [right])


func test_losing_the_primary_hands_tracking_leaves_it_to_the_other():
	var bar = await _hold_turned_bar()
	var before = pose_of(bar)
	left.set_tracking_valid(false)
	await seconds(0.6)
	expect_hands(bar, [right])
	expect_posed(bar, before)


func test_freeing_the_primary_hand_leaves_it_to_the_other():
	var bar = await _hold_turned_bar()
	var before = pose_of(bar)
	for copy in copies(left):
		copy.free()
	await settle()
	expect_hands(bar, [right])
	expect_posed(bar, before)


func test_a_late_joiner_sees_what_the_hands_have_done_and_follows_on():
	var bar = await _hold_turned_bar()
	await glide({right: LEFT_PALM})
	await glide({right: LEFT_PALM + Vector3(-0.3, 0.1, 0)})
	await join_late()
	expect_hands(bar, [left, right])
	expect_posed(bar, pose_of(bar), 0.005)
	await glide({right: LEFT_PALM + Vector3(0, 0.3, 0)})
	expect_posed(bar, pose_of(bar), 0.005)


func test_a_watcher_on_a_bad_link_agrees_after_the_hands_cross():
	if mode == "offline":
		stage.host()
	await add_client(Wire.new(0.08, 0.03, 0.2))
	var bar = await hold_bar()
	await glide({right: LEFT_PALM + Vector3(-0.4, 0.1, 0)}, 0.15)
	await seconds(0.5)
	expect_posed(bar, pose_of(bar), 0.005)


func _hold_turned_bar():
	var bar = await hold_bar(MIDPOINT)
	await glide({right: MIDDLE + Vector3(0.2, 0.2, -0.2)})
	return bar
