extends "recipe_case.gd"


func test_it_slides_out_with_the_wallet_in_it():
	await build()
	await add_desktop_player()
	await use_at(Vector3(0, 1.1, 0.27))
	expect_held(part("Drawer"))
	await scroll(-8)
	expect_everywhere_at(part("Drawer"), Vector3(0, 1.02, 0.4), 0.01)
	expect_everywhere_at(part("Wallet"), Vector3(0, 1.045, 0.4), 0.05)
	await tap(key(KEY_W), 0.15)
	expect_less(server(part("Drawer")).position.z, 0.1, "the travel after a step forward")
