extends "hand_body_case.gd"
## Areas see the hand, on the player's machine and on the server.


func variants():
	return [{mode = "client"}]


func test_an_area_sees_it_come_and_go_once_on_every_peer():
	var area = place_solid(Area3D, ABOVE + Vector3.RIGHT * 0.5, Vector3.ONE * 0.2)
	configure(area, {collision_layer = 0})
	var seen = copies(area).map(func(it): return [watch(it.body_entered), watch(it.body_exited)])
	await reach(right, area.position)
	await settle()
	for frame in 20:
		# GodotPhysics3D looks at its pairs again whenever a body is added.
		move(right, area.position + Vector3.UP * 0.08 * sin(frame) * float(frame < 10))
		place_solid(StaticBody3D, Vector3(frame, 9, 0), Vector3.ONE)
		await frames()
	for index in seen.size():
		var its = copies(shown)[index]
		expect_eq([seen[index][0].all("body"), seen[index][1].count], [[its], 0], "signals")
		expect_eq(copies(area)[index].get_overlapping_bodies(), [its], "overlapping bodies")
	await reach(right, ABOVE)
	await settle()
	expect_eq(seen.map(func(pair): return pair[1].count), seen.map(func(_pair): return 1), "exits")
