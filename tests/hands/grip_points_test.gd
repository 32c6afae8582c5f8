extends "hands_case.gd"
## Shafts, symmetry, mirrored points and the angle of the palm.

const STAFF := {shaft_length = 1.4, symmetry = GripPoint.SYMMETRY_AXIS, slide_along_shaft = true}


func test_a_staff_is_taken_where_the_hand_meets_it_and_hardly_turns():
	var staff = place_item(AT + Vector3(0, 0.4, 0.2), Vector3(0.03, 1.4, 0.03), ALIGNED, [STAFF])
	var turned = Basis.from_euler(Vector3(0.2, 2.4, 0))
	var place = staff.position + Vector3(0.04, -0.5, 0)
	await squeeze_at(right, Transform3D(turned, place))
	for copy in copies(staff):
		var taken = copy.to_local(
			stage.copy(hand, stage.machine_of(copy)).get_grip_transform().origin
		)
		expect_figure("off where it was met, m", taken.distance_to(Vector3.DOWN * 0.5), 0.01)
		expect_near(angle_between(copy.global_basis, Basis()), 0.2, 0.005, "the turn")
	expect_near(hand.get_palm_on_item(), palm_of(right), 0.002, "the shown palm")


func test_each_symmetry_aligns_by_the_least_turn():
	var upside_down = Basis(Vector3.BACK, 3.0)
	var cases = [
		[GripPoint.SYMMETRY_NONE, Basis(Vector3.UP, 3.0), 3.0],
		[GripPoint.SYMMETRY_FLIP, Basis(Vector3.UP, 3.0), PI - 3.0],
		[GripPoint.SYMMETRY_FLIP, Basis(Vector3.UP, 1.0), 1.0],
		[GripPoint.SYMMETRY_AXIS, upside_down * Basis(Vector3.UP, 1.0), PI - 3.0],
		[GripPoint.SYMMETRY_SPHERE, Basis.from_euler(Vector3(1, 3, 2)), 0.0],
	]
	for case in cases:
		var item = place_item(AT, Vector3.ONE * 0.07, ALIGNED, [{symmetry = case[0]}])
		await squeeze_at(right, Transform3D(case[1], AT + Vector3.RIGHT * 0.05))
		for copy in copies(item):
			expect_near(
				angle_between(copy.global_basis, Basis()), case[2], 0.005, "turn %s" % [case]
			)
		stage.call_on(item, func(copy): copy.free())
		right.set_input(&"grip", 0.0)
		await seconds(0.1 if mode == "offline" else 0.3)


func test_a_second_hand_slides_along_the_shaft_and_keeps_its_place_in_a_save():
	var profile = ALIGNED.merged(
		{allow_hand_swap = true, two_hand_pivot = ManipulationProfile.PIVOT_MIDPOINT}
	)
	var staff = place_item(AT + Vector3(0, 0.4, 0.2), Vector3(0.03, 1.4, 0.03), profile, [STAFF])
	var middle = staff.position
	await squeeze_at(right, middle + Vector3.DOWN * 0.4)
	await squeeze_at(left, middle + Vector3(-0.05, -0.2, 0))
	restore(save())
	await glide(left, middle + Vector3(-0.05, 0.3, 0), 0.3)
	await settle()
	expect_everywhere_at(staff, Transform3D(Basis(), middle))
	for copy in copies(player.left_hand):
		expect_near(
			copy.get_palm_on_item().origin, middle + Vector3.UP * 0.3, 0.002, "the shown palm"
		)
	await open(right)
	expect_everywhere_at(staff, middle + Vector3.LEFT * 0.05)


func test_one_point_serves_both_hands_and_the_palms_angle_chooses_between_two():
	var handle = {
		transform = Transform3D(Basis(Vector3.UP, 0.3), Vector3(0.1, 0, 0)),
		allowed_hand = InteractionSystem.HAND_RIGHT,
		mirror_for_left_hand = true,
	}
	var item = place_item(AT, Vector3(0.2, 0.05, 0.05), ALIGNED, [handle])
	await squeeze_at(left, AT + Vector3.LEFT * 0.12)
	var mirrored = Transform3D(Basis(Vector3.UP, -0.3), Vector3(-0.1, 0, 0))
	expect_everywhere_at(item, palm_of(left) * mirrored.affine_inverse())
	await squeeze_at(right, item.to_global(Vector3.RIGHT * 0.1))
	expect_eq(item.manipulation.get_hands(), [player.left_hand, hand], "hands")
	await open(right)

	var reversed = {transform = Transform3D(Basis(Vector3.RIGHT, PI)), angle_weight = 0.05}
	var upright = {position = Vector3.UP * 0.06, angle_weight = 0.05}
	var knife = place_item(
		RIGHT + Vector3.UP * 0.3, Vector3.ONE * 0.05, ALIGNED, [reversed, upright]
	)
	await squeeze_at(right, knife.position)
	expect_eq(hand.get_grip_point(), knife.get_child(-1), "the point")
