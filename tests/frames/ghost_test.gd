extends GripCase
## With physics interpolation on, an item is never drawn where it has not been.

const OUT := Vector3(10, 0, 0)

var movement: String


func variants():
	return combine({mode = ["offline", "client"], movement = ["direct", "physics"]})


func before_each():
	get_tree().physics_interpolation = true
	await super()


func after_each():
	super()
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60


func test_as_hands_take_and_leave_it_at_10_ticks_a_second():
	pawn.position = OUT
	await add_hands()
	var bar = await _add_still_bar()
	for step in [[left.request_grab, 1], [right.request_grab, 2], [left.request_release, 1]]:
		await _expect_drawn_still(bar, step[0])
		expect_eq(bar.manipulation.get_hand_count(), step[1], "hands")
	await _expect_drawn_still(bar, right.request_release)


func test_as_it_is_attached_at_10_ticks_a_second():
	var holder = await add(func(): return Node3D.new(), OUT, {rotation = Vector3.ONE})
	var bar = await _add_still_bar()
	await _expect_drawn_still(bar, server(bar).manipulation.attach_to_surface.bind(server(holder)))
	expect(bar.manipulation.is_attached(), "an attached item")


func test_as_its_holder_teleports():
	var item = await hold_item(AHEAD, _profile())
	pawn.position = OUT
	pawn.reset_physics_interpolation()
	hand.notify_teleported()
	for frame in 45:
		await end_of_frame()
		var drawn = server(item).get_global_transform_interpolated().origin
		expect_less(minf(gap(drawn, AHEAD), gap(drawn, AHEAD + OUT)), 0.01, "gap to either place")
		await frames()
	expect_posed(item, AHEAD + OUT, 0.01)


func _add_still_bar():
	var bar = await add_item(OUT + MIDDLE, _profile(), {size = BAR})
	Engine.physics_ticks_per_second = 10
	await seconds(0.3)
	return bar


func _expect_drawn_still(bar, action):
	action.call()
	for frame in 54:
		await end_of_frame()
		for copy in copies(bar):
			expect_near(
				copy.get_global_transform_interpolated(), Transform3D(Basis(), OUT + MIDDLE)
			)
		await frames()


func _profile():
	return {movement = DIRECT if movement == "direct" else PHYSICS}
