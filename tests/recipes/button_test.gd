extends "recipe_case.gd"


func before_each():
	await super()
	await build()
	await seconds(0.3)


func test_a_hand_holds_it_down_and_lights_the_lamp():
	var face = part("Cap").global_position + Vector3.BACK * 0.015
	await add_vr_player()
	await reach(right, face + Vector3.BACK * 0.25)
	await reach(right, face + Vector3.BACK * 0.05)
	for lamp in copies(part("Lamp")):
		expect(lamp.visible, "light on every machine")
	await reach(right, face + Vector3.BACK * 0.25)
	expect(not part("Lamp").visible, "darkness")


func test_the_use_key_tosses_the_box():
	await add_desktop_player()
	await use_at(part("Cap").global_position)
	expect_more(await worst_of(0.3, func(): return part("Box").position.y), 0.6, "its height")
