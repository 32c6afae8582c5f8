extends "recipe_case.gd"


func test_the_player_and_the_crate_ride_up_and_the_crate_can_be_taken():
	var lift = await build()
	var crate = part("Crate")
	await add_desktop_player(lift.position + Vector3(0, 0.3, 0.5))
	await until(func(): return lift.position.y > 2.0)
	expect_eq(hand.get_ground(), lift, "the player's ground")
	for copy in copies(lift):
		var its_crate = stage.copy(crate, stage.machine_of(copy))
		expect_near(copy.to_local(its_crate.position), Vector3(0, 1.05, -1), 0.07, "the crate")
	await use_at(crate.position)
	expect_held(crate)
	await tap(key(KEY_E))
	await until(func(): return lift.position.y > 6.05)
	expect_free(crate)
	expect_near(lift.to_local(crate.position), Vector3(0, 1.05, -1), 0.07, "the dropped crate")
	expect_near(player.position.y, lift.position.y + 0.1, 0.05, "the player's feet")
