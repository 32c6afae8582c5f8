extends StrikeCase
## A wrong scene or number gets one clear error and changes nothing.


func variants():
	return [{mode = "offline"}]


func test_the_target_needs_a_manipulation_node():
	expect_error(
		"ManipulationNode", stage.place(func(): return StrikeNode.new(), add_log()).get_path()
	)
	await chop()
	expect_one_strike(4.0)


func test_numbers_must_be_finite():
	add_log()
	for bad in [NAN, INF, -INF]:
		var point = Vector3(0, bad, 0)
		var values = {edge_radius = bad, minimum_speed = bad, edge_start = point, edge_end = point}
		for property in values:
			var before = edge.get(property)
			expect_error(property, "finite", edge.get_path())
			edge.set(property, values[property])
			expect_eq(edge.get(property), before, property)
	await chop()
	expect_one_strike(4.0)


func test_an_edge_squashed_flat_works_again_once_it_is_mended():
	add_log()
	edge.basis = Basis.from_scale(Vector3.ZERO)
	await chop()
	strikes.calls.clear()
	edge.basis = Basis()
	await chop()
	expect_one_strike(4.0)
