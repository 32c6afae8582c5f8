extends "climbing_case.gd"
## Climbing hand over hand.


func test_six_pulls_rise_three_metres_with_no_jump():
	await add_climbing_wall()
	var starts = watch(climber.climb_started)
	var seen = {height = player.position.y, step = 0.0}
	var note = func():
		seen.step = maxf(seen.step, absf(player.position.y - seen.height))
		seen.height = player.position.y
	var start = player.position
	await climb(6, note)
	expect_figure("off three metres, m", gap(player.position, start + Vector3.UP * 3.0), 0.005)
	expect_less(seen.step, 0.5 / 0.25 * get_process_delta_time() + 0.002, "the longest step")
	expect_eq([starts.count, endings.count], [1, 0], "starts and endings")
	await settle()
	expect_eq(server(climbable).get_hands(), [server(player.left_hand)], "hands")
	expect_everywhere_at(player, player.position)
	expect(mode == "offline" or not server(climber).is_climbing(), "no climb on the server")


func test_and_so_they_do_on_a_ship_where_the_player_then_drops_to_the_deck():
	var ship = place_ship(Vector3.UP * 5.0)
	await add_climbing_wall(8.0, ship)
	player.teleport_to(ship.transform)
	await settle()
	set_sail(ship)
	await seconds(1.5)
	var start = ship.to_local(player.position)
	await climb(6)
	await end_of_frame()
	var top = ship.to_local(player.position)
	expect_figure("off three metres, m", gap(top, start + Vector3.UP * 3.0), 0.005)
	expect_near(player.rotation.y, ship.rotation.y, 0.02, "heading")
	await settle()
	expect_eq(server(climbable).get_hands(), [server(player.left_hand)], "hands")
	expect_figure(
		"the server's copy off, m", gap(server(ship).to_local(server(player).position), top), 0.05
	)
	left.set_input(&"grip", 0.0)
	await seconds(1.2)
	await end_of_frame()
	expect_figure("landed off the start, m", gap(ship.to_local(player.position), start), 0.3)
