extends StrikeCase
## A strike's speed is how fast the edge closes on the surface, where they meet.


func test_a_swing_reads_true_over_a_bad_link():
	add_log()
	await worsen_the_link()
	await expect_true_chops(8 if mode == "client" else 2)


func test_a_swing_that_gathers_speed_reads_its_speed_at_the_contact():
	add_log()
	await worsen_the_link()
	# It reaches 4 m/s as the edge touches.
	var gain = 8.0 / (RAISED.y - TOP.y - edge.edge_radius)
	await swing(
		func(t): return Transform3D(Basis(), RAISED + Vector3.DOWN * gain * t * t / 2), 0.55
	)
	await settle()
	expect_one_strike(4.0)


func test_the_hit_tells_where_and_which_way():
	var timber = add_log()
	await chop()
	expect_eq(strikes.all("target"), [server(timber)])
	var hit = strikes.last("hit")
	expect_near(hit.normal, Vector3.UP, 0.02, "normal")
	expect_near(hit.position * Vector3(0, 1, 1), TOP, 0.025, "position across the edge")
	expect_near(hit.position.x, 0.0, 0.06, "position along the edge")


func test_a_pivot_counts_the_speed_of_the_edge():
	add_log()
	await pivot()
	expect_one_strike(4.8)


func test_a_long_edge_counts_the_speed_of_the_part_that_touches():
	add_log({size = Vector3(0.6, 0.1, 0.04)})
	configure(edge, {edge_start = Vector3(0, 0, 0.2), edge_end = Vector3(0, 0, -0.9)})
	await pivot()
	expect_one_strike(4.8)


func test_sliding_along_a_surface_is_no_strike():
	add_log({size = Vector3(3, 0.1, 0.2)})
	await _slide()
	expect_eq(strikes.count, 0, "strikes")


func test_a_slanting_blow_counts_only_its_closing_speed():
	add_log({size = Vector3(3, 0.1, 0.2)})
	await raise(Transform3D(Basis(), RAISED + Vector3.LEFT))
	await carry(right.position + Vector3(4, -3, 0) * 0.4, 5.0)
	await settle()
	expect_one_strike(3.0)


func test_the_minimum_speed_decides():
	add_log()
	await chop(1.05)
	expect_eq(strikes.count, 0, "strikes under the minimum")
	await chop(1.4)
	expect_one_strike(1.4)
	configure(edge, {minimum_speed = 5.0})
	await chop(4.0)
	expect_eq(strikes.count, 1, "strikes after raising it")


func test_a_fast_swing_does_not_skip_a_thin_target():
	add_log({size = Vector3(0.6, 0.005, 0.2)})
	await chop(15.0, 0.6)
	expect_one_strike(15.0)


func test_a_physics_hold_strikes_too():
	add_log()
	await drop(right)
	configure(axe, with_profile({movement = PHYSICS}))
	await grab(axe, right)
	await chop()
	expect_one_strike(4.0)


func test_walking_carries_the_edge():
	add_log({size = Vector3(0.1, 0.4, 0.2), position = RAISED + REACH + Vector3.RIGHT})
	await settle()
	await during(0.5, func(time): pawn.position.x = 3.0 * time)
	await settle()
	expect_one_strike(3.0)


func _slide():
	var level = Vector3(0, TOP.y + 0.015, RAISED.z)
	await raise(Transform3D(Basis(), level + Vector3(-1, 0.1, 0)))
	await carry(level + Vector3.LEFT, 0.5)
	await carry(level + Vector3.RIGHT, 3.0)
	await settle()
