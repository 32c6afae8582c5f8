extends "recipe_case.gd"


func test_it_clicks_in_and_comes_out():
	var gun = await build(0, Vector3.UP * 0.06)
	var magazine = part("Magazine")
	await add_vr_player()
	await reach(right, part("GripPoint").global_position, 0.0)
	await squeeze(right)
	await reach(right, Vector3(0.1, 1.2, 0.2))
	await reach(left, magazine.global_position, 0.0)
	await squeeze(left)
	var well = part("Well").global_position
	await reach(left, well + Vector3.DOWN * 0.2)
	expect(not server(gun).is_loaded(), "an empty gun")
	await reach(left, well)
	expect_empty(player.left_hand)
	for copy in copies(gun):
		expect(copy.is_loaded(), "a loaded gun on every machine")
	await squeeze(left, 0.0)
	await squeeze(left)
	await reach(left, well + Vector3.DOWN * 0.2)
	expect_held(magazine, player.left_hand)
	expect_held(gun)
	expect(not gun.is_loaded(), "an empty gun")
