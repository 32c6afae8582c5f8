extends BowCase
## Bows and arrows that differ from the defaults.


func variants():
	return [{mode = "offline"}]


func test_the_radius_can_be_set():
	configure(bow, {nock_radius = 0.05})
	await move_hand(REST + Vector3(0.1, 0, 0), right)
	expect_unnocked()
	await nock()


func test_with_no_nock_point_the_arrows_origin_is_its_tail():
	configure(bow, {arrow_nock_point = &""})
	await move_hand(REST, right)
	expect_unnocked()
	await move_hand(REST + Vector3.BACK * HALF_LENGTH, right)
	expect_nocked()
	expect_everywhere_at(arrow, REST)


func test_the_minimum_can_be_set():
	configure(bow, {minimum_shot_fraction = 0.6})
	await nock_and_draw(0.5)
	await drop(right)
	expect_no_shot()


func test_a_bow_may_be_faster_than_a_throw():
	configure(bow, {full_draw_speed = 60.0})
	await nock_and_draw(1.2)
	await drop(right)
	expect_near(server(arrow).linear_velocity, Vector3.FORWARD * 60.0, 0.6)


func test_an_arrow_needs_no_spear_node():
	await take_arrow(_build_blunt_arrow)
	await nock_and_draw()
	await drop(right)
	expect_near(server(arrow).linear_velocity, Vector3.FORWARD * FULL_SPEED, 0.22)


func _build_blunt_arrow():
	var shaft = SPEAR.instantiate()
	shaft.spear.free()
	return shaft
