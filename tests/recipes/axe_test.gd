extends "recipe_case.gd"


func test_a_few_blows_break_the_log():
	var axe = await build()
	var destroyed = watch(part("DestructibleNode").destroyed)
	await add_vr_player(Vector3(0.3, 0, 0.2))
	await reach(right, axe.global_position, 0.0)
	await squeeze(right)
	expect_held(axe)
	for blow in 3:
		expect_eq(destroyed.count, 0, "breaks before blow %d" % blow)
		await reach(right, Vector3(0, 0.8, 0), 0.05)
		await reach(right, Vector3(0, 0.8, -0.7), 0.2)
	expect_eq(destroyed.count, 1, "breaks")
