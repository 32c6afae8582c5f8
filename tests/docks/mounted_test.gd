extends DockCase
## A dock works wherever it is mounted.


func variants():
	return (
		combine({mode = ["offline"], mount = MOUNTS})
		+ combine({mode = ["client"], mount = ["moving", "far"]})
	)


func test_a_part_comes_out_and_goes_back_in():
	var rack = await add_rack()
	var size = rack.part.global_basis.get_scale()
	await expect_docked(rack.part, rack.dock)
	var palm = await take(rack.part)
	expect_near(in_palm(rack.part, palm).origin, Vector3.ZERO, 0.002, "the place in the palm")
	var hovers = watch(rack.dock.hover_changed)
	await move_hand(AHEAD + AWAY, palm)
	expect_vacant(rack.dock)
	await put_down(AHEAD + NEAR, palm)
	expect_eq(hovers.all("target").slice(-2), [rack.part, null])
	await join_late()
	await expect_docked(rack.part, rack.dock)
	for copy in copies(rack.part):
		expect_near(copy.global_basis.get_scale(), size, 0.001, "the scale")
