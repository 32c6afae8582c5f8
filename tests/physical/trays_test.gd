extends PhysicalCase
## What lies on a carried item.

const TABLE := Vector3(0, 0.5, -1.2)

var tray: Prop
var cups: Array


func test_a_tray_keeps_its_cups_through_a_run_and_a_turn():
	for movement in 3:
		await _take_tray(movement)
		var places = cups.map(func(cup): return tray.to_local(cup.position))
		var slip = func():
			return (
				range(3).map(func(i): return gap(tray.to_local(cups[i].position), places[i])).max()
			)
		look(0, 0.3)
		var seen = await worst_of(0.5, slip)
		walk("back", 0.8)
		look(2.0, 0, 0.6)
		seen = maxf(seen, await worst_of(1.5, slip))
		expect_figure("the cups' slip with movement %d, m" % movement, seen, 0.05)

		var pitch = player.head.rotation.x
		player.teleport_to(Transform3D(Basis(), Vector3(20, 0, 0)))
		player.head.rotation.x = pitch
		await seconds(1.0)
		expect_less(slip.call(), 0.05, "their slip after a teleport")
		for item in cups + [tray]:
			copies(item).map(func(copy): copy.free())


func test_a_cup_that_is_put_on_a_held_tray_comes_along():
	await _take_tray(ManipulationProfile.MOVEMENT_DIRECT)
	await look(0, 0.3)
	await settle()
	server(cups[0]).position = server(tray).to_global(Vector3(0, 0.3, 0.12))
	await seconds(1.0)
	await walk("back", 0.8)
	await settle()
	expect_near(tray.to_local(cups[0].position), Vector3(0, 0.05, 0.12), 0.03)


func test_cups_slide_off_a_tray_that_is_tipped_and_fly_with_one_that_is_thrown():
	await _take_tray(ManipulationProfile.MOVEMENT_DIRECT, ManipulationProfile.ROTATION_FOLLOW)
	await look(PI, 0, 0.5)
	hand.request_release(Vector3(0, 2, 4))
	await until(func(): return not server(tray).manipulation.is_held())
	await frames(2)
	expect_near(server(cups[1]).linear_velocity, server(tray).linear_velocity, 0.5, "a thrown cup")
	for item in cups + [tray]:
		copies(item).map(func(copy): copy.free())

	await _take_tray(ManipulationProfile.MOVEMENT_DIRECT, ManipulationProfile.ROTATION_FOLLOW)
	await look(PI, 0, 0.5)
	hand.turn_held(Vector3.BACK, 1.2)
	await seconds(2.0)
	await walk("left", 0.5)
	await settle()
	for copy in copies(cups[1]):
		expect_less(copy.position.y, 0.1, "a cup's height")
		expect_more(copy.position.distance_to(tray.position), 1.2, "its distance")


func _take_tray(movement, rotation_mode = ManipulationProfile.ROTATION_YAW):
	player.teleport_to(Transform3D())
	if not tray:
		place_box(StaticBody3D, TABLE, Vector3(1, 1, 0.6))
	var profile = with_profile({movement = movement, rotation_mode = rotation_mode})
	tray = place_load(TABLE + Vector3.UP * 0.51, Vector3(0.5, 0.02, 0.4), 1, profile)
	var place_cup = func(x):
		return place_load(TABLE + Vector3(x, 0.56, -0.05), Vector3.ONE * 0.08, 0.2)
	cups = [-0.15, 0.0, 0.15].map(place_cup)
	await seconds(1.0)
	expect_answer(await take(tray, Vector3(0, 0.01, 0.15)), ACCEPTED)
