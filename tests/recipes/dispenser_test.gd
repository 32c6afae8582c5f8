extends "recipe_case.gd"

const TOP := Vector3(0, 0.9, 0)


func test_each_use_gives_a_new_item():
	await build()
	await add_desktop_player()
	for count in [1, 2]:
		await use_at(TOP)
		await settle()
		for items in copies(part("Items")):
			expect_eq(items.get_child_count(), count, "the items")
		expect_held(part("Items").get_child(-1))
		await look_at_point(Vector3(5, 1.6, 1.5))
		await tap(key(KEY_F))
		expect_empty()
