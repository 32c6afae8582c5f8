extends "recipe_case.gd"


func test_the_keys_and_the_wheel_switch_between_two_items():
	await play_as(await build())
	var torch = part("Torch")
	var pistol = part("Pistol")
	expect(not torch.visible, "the flashlight to start stowed")
	await tap(key(KEY_1))
	expect_held(torch)
	await tap(key(KEY_1))
	expect_empty()
	await tap(key(KEY_2))
	await use_at(pistol.global_position)
	expect_held(pistol)
	_expect_slots(torch, pistol)
	await scroll(1)
	expect_held(torch)
	await tap(key(KEY_F))
	_expect_slots(null, pistol)


func _expect_slots(first, second):
	for machine in stage.get_audience():
		var inventory = stage.copy(part("InteractionInventory"), machine)
		var items = [first, second].map(
			func(item): return stage.copy(item, machine) if item else null
		)
		expect_eq([inventory.get_item(0), inventory.get_item(1)], items, "the slots")
