extends "recipe_case.gd"


func test_it_is_drawn_and_the_arrow_sticks():
	var longbow = await build()
	var arrow = part("Arrow")
	var bow = part("Bow")
	place_box(StaticBody3D, Vector3(0, 1.5, -4), Vector3(3, 3, 0.5))
	await add_vr_player()
	await reach(left, part("Longbow/GripPoint").global_position, 0.0)
	await squeeze(left)
	expect_held(longbow, player.left_hand)
	await reach(right, arrow.global_position, 0.0)
	await squeeze(right)
	var rest = part("StringMiddle").global_position
	await reach(right, rest)
	expect_eq(bow.get_nocked_arrow(), arrow, "the nocked arrow")
	await reach(right, rest + Vector3.BACK * 0.4)
	for middle in copies(part("StringMiddle")):
		expect_near(middle.global_position, rest + Vector3.BACK * 0.4, 0.03, "the string")
	await squeeze(right, 0.0)
	await until(part("Arrow/SpearNode").is_embedded)
	await settle()
	expect_less(arrow.global_position.z, -3.0, "the arrow's way")
	expect_near(part("StringMiddle").global_position, rest, 0.01, "the slack string")
