extends BowCase
## What goes on the string, and what takes it off again.


func test_the_tail_nocks_within_the_radius():
	var changes = copies(bow).map(func(copy): return watch(copy.nocked_arrow_changed))
	await move_hand(REST + Vector3(0.2, 0, 0), right)
	expect_unnocked()
	await move_hand(REST + Vector3(0.16, 0, 0), right)
	expect_nocked()
	expect_held(arrow, right)
	for i in changes.size():
		expect_eq(changes[i].all("arrow"), [copies(arrow)[i]])


func test_nobody_else_can_take_a_nocked_arrow():
	await nock_and_draw(0.2)
	var rival = await add_rival()
	rival.owner.aim_at(arrow.position + Vector3.FORWARD * 0.2)
	await settle()
	expect_answer(await grab(arrow, rival), InteractionSystem.REJECT_CLAIMED)
	expect_nocked()
	expect_held(arrow, right)


func test_after_cancel_nock_the_tail_must_leave_before_it_nocks_again():
	await nock()
	server(bow).cancel_nock()
	await move_hand(REST + Vector3(0.05, 0, 0), right)
	expect_unnocked()
	expect_held(arrow, right)
	await move_hand(QUIVER, right)
	await nock()
	expect_eq(shots.count, 0, "shots")


func test_going_too_far_sideways_or_forward_leaves_the_arrow_in_the_hand():
	for away in [Vector3.RIGHT, Vector3.UP, Vector3.FORWARD]:
		await nock()
		await move_hand(REST + away * 0.33, right)
		expect_nocked()
		await move_hand(REST + away * 0.37, right)
		expect_unnocked()
		expect_held(arrow, right)
		expect_everywhere_at(arrow.get_node("Tail"), right.position)
	expect_eq(shots.count, 0, "shots")


func test_a_late_joiner_sees_the_drawn_arrow():
	await nock_and_draw(0.6)
	var late = start_joining()
	var changes = watch(stage.copy(bow, late).nocked_arrow_changed)
	var draws = watch(stage.copy(bow, late).draw_changed)
	await catch_up(late)
	expect_nocked()
	expect_draw(0.6)
	expect_everywhere_at(arrow.get_node("Tail"), drawn_to(0.6))
	expect_eq(changes.all("arrow"), [stage.copy(arrow, late)])
	expect_near(draws.last("fraction"), 0.6, 0.005)
