extends "recipe_case.gd"


func before_each():
	await super()
	await build()


func test_the_keys_climb_to_the_landing():
	await add_desktop_player(Vector3(0, 0, 0.8))
	await use_at(Vector3(0, 1.6, 0))
	await tap(key(KEY_W), 2.1)
	_expect_on_the_landing()


func test_hands_climb_to_the_landing():
	await add_vr_player(Vector3(0, 0, 0.5))
	for pair in [[right, left], [left, right], [right, left]]:
		move(pair[0], Vector3(0, 1.7, -0.4))
		await frames(3)
		await squeeze(pair[0])
		pair[1].set_input(&"grip", 0.0)
		await during(0.3, func(time): move(pair[0], Vector3(0, 1.7 - 2.0 * time, -0.4)))
	await settle()
	await squeeze(right, 0.0)
	await until(func(): return not player.get_node("InteractionClimber").is_climbing())
	await settle()
	_expect_on_the_landing()


func _expect_on_the_landing():
	for copy in copies(player):
		expect_near(copy.global_position.y, 3.0, 0.05, "the height")
		expect_less(copy.global_position.z, 0.05, "the way in")
