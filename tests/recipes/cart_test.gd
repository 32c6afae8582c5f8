extends "recipe_case.gd"


func test_the_cart_rolls_with_its_parcel_and_stays_down():
	var cart = await build()
	await add_desktop_player(Vector3(0, 0, 1.8))
	await use_at(Vector3(0, 0.7, 0.6))
	expect_held(cart)
	await look_at_point(Vector3(0, 1.8, 0))
	await tap(key(KEY_W), 0.6)
	expect_less(server(cart).position.z, -1.0, "the cart's way")
	expect_near(server(cart).position.y, 0.3, 0.03, "the cart's height")
	var parcel = server(cart).to_local(server(part("Parcel")).global_position)
	expect_near(parcel, Vector3(0, 0.45, 0), 0.45, "the parcel in the cart")


func test_the_tray_stays_level_and_keeps_its_mug():
	var tray = await build(1)
	await add_desktop_player(Vector3(0, 0, 1))
	await use_at(Vector3(0.15, 0.04, 0.1))
	expect_held(tray)
	await look_at_point(Vector3(0.5, 1.3, -0.5), 0.6)
	await tap(key(KEY_W), 0.3)
	await settle()
	for copy in copies(tray):
		var mug = stage.copy(part("Mug"), stage.machine_of(copy))
		expect_more(copy.position.y, 0.8, "the tray's height")
		expect_near(copy.basis.y, Vector3.UP, 0.05, "the tray's up")
		expect_near(copy.to_local(mug.global_position), Vector3(0, 0.07, 0), 0.05, "the mug")
