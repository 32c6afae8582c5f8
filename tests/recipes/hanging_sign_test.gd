extends "recipe_case.gd"


func test_the_sign_is_pulled_aside_and_swings_back():
	var board = await build()
	await add_desktop_player()
	await use_at(Vector3(0, 1.5, 0))
	expect_held(board)
	await scroll(-4)
	for copy in copies(board):
		expect_more(copy.position.z, 0.15, "the sign's way")
		expect_near(copy.to_global(Vector3.UP * 0.4), Vector3(0, 2.1, 0), 0.03, "the hinge")
	hand.request_release()
	await until(func(): return board.position.z < -0.05)


func test_the_whole_chain_follows_its_lowest_link():
	var upper = await build(1)
	await add_desktop_player()
	await use_at(Vector3(0, 1.4, 0))
	expect_held(part("Lower"))
	await look_at_point(Vector3(0.6, 1.6, 0.1), 0.2)
	await seconds(0.3)
	for copy in copies(upper):
		expect_more(copy.position.x, 0.05, "the upper link's way")
		expect_near(copy.to_global(Vector3.UP * 0.3), Vector3(0, 2.5, 0), 0.03, "the hook")
