extends "hand_body_case.gd"
## The shown hand stops at solids, on every peer.


func test_a_hand_pushed_into_a_table_rests_on_it_and_is_back_at_once():
	if mode == "client":
		roughen((await add_client()).wire)
	# How thick the table is, and whether it is a mesh.
	var kinds = [[0.7, true], [0.04, false], [0.7, false]]
	for kind in kinds if mode == "offline" else kinds.slice(0, 1):
		var table = await add_table(kind[0], kind[1])
		await reach(right, PUSHED, 0.1)
		await settle()
		var heights = {}
		for frame in 20:
			# Tracking noise.
			move(right, PUSHED + Vector3(sin(frame * 2.3), cos(frame * 1.7), sin(frame)) * 0.0005)
			await end_of_frame()
			for copy in copies(shown):
				heights.get_or_add(copy, []).append(copy.global_position.y - HALF_WIDTH - TOP)
			await frames()
		for seen in heights.values():
			expect_figure("off the top, m", maxf(seen.max(), -seen.min()), 0.01)
			expect_figure("jitter, m", seen.max() - seen.min(), 0.0005)
		expect(shown.is_hand_blocked(), "a blocked hand")
		await reach(right, PUSHED + Vector3.RIGHT * 0.2, 0.1)
		expect_near(shown.global_position.x, 0.4, 0.005, "after sliding")

		var late = {most = 0.0}
		var note = func():
			for copy in copies(shown):
				var palm = copy.get_parent().get_grip_transform()
				if palm.origin.y > TOP + HALF_WIDTH + 0.003:
					late.most = maxf(late.most, gap(copy.global_transform, palm))
		await reach(right, ABOVE, 0.1, note)
		await reach(right, ABOVE, 0.1 if mode == "offline" else 0.5, note)
		expect_figure("off a real hand that is clear, m", late.most, 0.0001)
		copies(table).map(func(copy): copy.free())


func test_it_comes_round_an_edge_and_along_in_a_teleport():
	await add_table()
	await reach(right, PUSHED)
	await reach(right, Vector3(0.2, TOP - 0.3, -0.15))
	await settle()
	expect_at_the_palm()
	await reach(right, Vector3(0.2, 1.0, -0.15))
	await reach(right, ABOVE)
	await reach(right, PUSHED)
	player.teleport_to(Transform3D(Basis(), Vector3(0, GROUND, 0.7)))
	await settle()
	expect_at_the_palm()


func test_it_rests_on_a_table_on_a_ship():
	var ship = place_ship(Vector3.UP * 5.0)
	await add_table(0.04, false, ship)
	player.teleport_to(ship.transform)
	await settle()
	set_sail(ship)
	await seconds(1.0)
	await reach(right, PUSHED)
	await settle()
	var worst = {off = 0.0}
	var note = func():
		for copy in copies(shown):
			var place = stage.copy(ship, stage.machine_of(copy)).to_local(copy.global_position)
			worst.off = maxf(worst.off, absf(place.y - HALF_WIDTH - TOP))
	await reach(right, PUSHED, 0.3, note)
	expect_figure("off the top, m", worst.off, 0.01)
