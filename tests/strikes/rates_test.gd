extends StrikeCase
## One swing is one strike of the right speed, at any physics rate.


func variants():
	return (
		combine({mode = ["offline"], rate = [30, 60, 120], clock = ["tick", "frame"]})
		+ combine({mode = ["client"], rate = [30, 60, 120], clock = ["tick"]})
	)


func test_a_target_of_three_shapes_is_struck_once_and_not_by_a_dropped_blade():
	var timber = add_log()
	for depth in [0.2, 0.4]:
		add_box(timber, Vector3.DOWN * depth)
	await expect_true_chops(2)

	strikes.calls.clear()
	await raise()
	await throw(Vector3.DOWN * 4.0, Vector3.ZERO, right)
	await seconds(0.3)
	expect_less(server(axe).position.y, TOP.y - 0.5, "the blade's height")
	expect_eq(strikes.count, 0, "strikes of the dropped blade")
