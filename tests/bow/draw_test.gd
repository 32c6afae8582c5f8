extends BowCase
## How far the string is drawn, and where it and the arrow are.


func test_the_draw_follows_the_hand_between_its_limits():
	await nock()
	var draws = copies(bow).map(func(copy): return watch(copy.draw_changed))
	for pull in [0.5, 1.3, 0.25, -0.2]:
		var fraction = clampf(pull, 0.0, 1.0)
		await move_hand(drawn_to(pull), right)
		expect_draw(fraction)
		expect_everywhere_at(arrow.get_node("Tail"), drawn_to(fraction))
		_expect_string_at(drawn_to(fraction) - GRIP)
		for heard in draws:
			expect_near(heard.last("fraction"), fraction, 0.005)


func test_a_still_hand_causes_no_signal():
	await nock_and_draw(0.5)
	var draws = copies(bow).map(func(copy): return watch(copy.draw_changed))
	await seconds(0.3)
	expect(draws.all(func(heard): return heard.count == 0), "no draw_changed")


func test_the_arrow_lies_along_the_guide_however_the_hand_strays_and_turns():
	await nock()
	right.rotation = Vector3(0.5, 0.8, 0)
	await move_hand(drawn_to(0.5) + Vector3(0.2, -0.1, 0), right)
	expect_draw(0.5)
	expect_everywhere_at(arrow.get_node("Tail"), drawn_to(0.5))
	for copy in copies(arrow):
		expect_less(degrees_off(copy, Vector3.FORWARD), 0.2, "degrees off the guide")


func test_pushing_the_bow_away_draws_it():
	await nock()
	await move_hand(GRIP + Vector3.FORWARD * FULL_DRAW * 0.4, left)
	expect_draw(0.4)
	expect_everywhere_at(arrow.get_node("Tail"), REST)


func test_the_archer_sees_the_draw_in_the_same_frame():
	await nock()
	await seconds(0.1)
	var draws = watch(bow.draw_changed)
	for step in range(1, 11):
		right.position = drawn_to(step / 10.0)
		await end_of_frame()
		expect_near(bow.get_draw_fraction(), step / 10.0, 0.002, "the draw")
		expect_near(draws.last("fraction"), step / 10.0, 0.002, "draw_changed")
		expect_near(bow.to_global(bow.get_string_position()), right.position, 0.001, "the string")
		expect_near(arrow.get_node("Tail").global_position, right.position, 0.001, "the tail")
		await frames()


func test_every_peer_draws_the_arrow_on_the_string_of_a_moving_bow():
	await nock_and_draw(0.5)
	await join_late()
	for step in 20:
		pawn.position.x += 0.03
		pawn.rotation.y += 0.02
		await expect_riding(arrow, stave, Transform3D(Basis(), _arrow_on_stave(0.5)))
	expect_nocked()


func test_an_empty_string_is_at_rest():
	expect_draw(0.0)
	_expect_string_at(REST - GRIP)


func test_a_rest_point_node_replaces_the_local_rest():
	var rest = Vector3(0, 0, 0.25)
	var marker = stage.place(func(): return Marker3D.new(), stave, {position = rest})
	for copy in copies(bow):
		copy.string_rest_point = stage.copy(marker, stage.machine_of(copy))
	_expect_string_at(rest)
	await nock()
	await move_hand(GRIP + rest + Vector3.BACK * FULL_DRAW * 0.5, right)
	expect_draw(0.5)


func test_the_points_are_in_the_bow_nodes_own_space():
	configure(bow, {position = Vector3(0, 0.2, 0), rotation = Vector3(0, PI / 2.0, 0)})
	configure(bow, {maximum_draw = 0.4})
	await move_hand(bow.to_global(Vector3(0, 0, 0.15)), right)
	await move_hand(bow.to_global(Vector3(0, 0, 0.35)), right)
	expect_draw(0.5)
	_expect_string_at(Vector3(0, 0, 0.35))
	await drop(right)
	expect_near(shots.last("velocity"), Vector3.LEFT * FULL_SPEED * 0.5, 0.11)


func _arrow_on_stave(fraction):
	return drawn_to(fraction) - GRIP + Vector3.FORWARD * HALF_LENGTH


func _expect_string_at(place):
	for copy in copies(bow):
		expect_near(copy.get_string_position(), place, 0.002, "string of %s" % copy.get_path())
