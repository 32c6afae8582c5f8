extends "ladder_case.gd"
## The desktop player climbs with the movement keys.


func test_it_goes_up_within_the_ladder_and_gets_off_at_the_top():
	await add_ladder(StaticBody3D, HEIGHT)
	aim(Vector3(0.5, 1.5, -1.4))
	await settle()
	expect(prompt_says("Climb"), "the prompt to say Climb")
	await press_grab_key()
	expect(climber.is_climbing(), "a climb")
	await walk("forward", 0.6)
	await walk("right", 0.6)
	expect_near(player.position, Vector3(0.8, 1.2, -1.05), 0.06, "at the right rail")
	await seconds(0.2)
	expect_near(player.position.y, 1.2, 0.06, "with no key down")
	await walk("forward", 1.3)
	await settle()
	expect_near(player.position.y, HEIGHT, 0.01, "on top")
	expect_less(player.position.z, -1.7, "past the edge")
	expect(not climber.is_climbing(), "no climb")
	expect_empty()
