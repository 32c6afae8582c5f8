extends "recipe_case.gd"


func before_each():
	await super()
	await play_as(await build())


func test_the_backpack_takes_a_torch_and_only_the_pouch_takes_ammunition():
	var torch = part("Torch")
	await _bring(torch, part("Backpack"))
	expect_eq(server(part("Backpack")).get_item(0), server(torch), "the stowed item")
	expect(not torch.visible, "the item to be hidden")
	await squeeze(right)
	expect_held(torch)
	await squeeze(right, 0.0)
	var shells = part("Shells")
	await _bring(shells, part("Pouch"))
	expect_eq(part("Pouch").get_item(0), shells, "the stowed item")
	await squeeze(right)
	await reach(right, part("Backpack").global_position)
	await squeeze(right, 0.0)
	expect(not manipulation_of(shells).is_stowed(), "the backpack to refuse it")


func _bring(item, inventory):
	await reach(right, item.global_position, 0.1)
	await squeeze(right)
	expect_held(item)
	await reach(right, inventory.global_position, 0.1)
	await squeeze(right, 0.0)
