extends BowCase
## What the server does not put on the string.


func variants():
	return [{mode = "offline"}]


func test_only_the_arrow_group_nocks():
	configure(bow, {arrow_group = &"bolt"})
	await move_hand(REST, right)
	expect_eq(server(bow).try_nock(server(arrow)), false)
	expect_unnocked()


func test_a_bow_that_nobody_holds_takes_no_arrow():
	configure(stave, {collision_mask = 0, collision_layer = 0b10})
	await drop(left)
	await move_hand(REST, right)
	expect_eq(server(bow).try_nock(server(arrow)), false)
	expect_unnocked()


func test_an_arrow_that_nobody_holds_does_not_nock():
	var loose = place_arrow(REST + Vector3(0.1, 0, 0))
	await settle()
	expect_eq(server(bow).try_nock(server(loose)), false)
	expect_unnocked()


func test_another_players_arrow_does_not_nock():
	var rival = await add_rival()
	var theirs = place_arrow(REST + Vector3(0.1, 0, 0))
	rival.owner.aim_at(theirs.position)
	await settle()
	expect_answer(await grab(theirs, rival), ACCEPTED)
	expect_eq(server(bow).try_nock(server(theirs)), false)
	expect_unnocked()


func test_a_second_arrow_finds_the_string_taken():
	await nock()
	var tail = REST + Vector3(0.1, 0, 0)
	var second = place_arrow(tail)
	expect_answer(await grab(second, await add_near_hand(tail)), ACCEPTED)
	expect_eq(server(bow).try_nock(server(second)), false)
	expect_nocked()


func test_try_nock_needs_the_tail_near_the_string():
	expect_eq(server(bow).try_nock(server(arrow)), false, "from afar")
	await nock()
	server(bow).cancel_nock()
	expect_eq(server(bow).try_nock(server(arrow)), true, "from near")
	await settle()
	expect_nocked()
