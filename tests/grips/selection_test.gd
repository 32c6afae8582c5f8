extends GripPointCase
## Which grip point a hand gets.

const FREE := ManipulationProfile.GRIP_SELECTION_FREE
const AUTHORED := ManipulationProfile.GRIP_SELECTION_AUTHORED
const PREFER_AUTHORED := ManipulationProfile.GRIP_SELECTION_PREFER_AUTHORED
const KEEP_OFFSET := {alignment = ManipulationProfile.ALIGNMENT_KEEP_OFFSET}


func variants():
	return on_mounts(["tilted"], ["far"])


func test_the_nearest_point_wins():
	place_bar()
	place_point(-0.3)
	var nearest = place_point(-0.15, {rotation = Vector3(0.3, 1.0, -0.5)})
	place_point(-0.05)
	await expect_taken_by(nearest)


func test_priority_beats_distance_but_only_within_the_radius():
	place_bar()
	place_point(-0.2)
	place_point(0.1, {priority = 9})
	await expect_taken_by(place_point(-0.05, {priority = 1}))


func test_the_radius_is_in_world_metres():
	place_bar()
	var point = place_point(0.01)
	await expect_refused()
	configure(point, {radius = 0.22})
	await expect_taken_by(point)


func test_a_point_can_be_for_one_side():
	place_bar()
	place_point(-0.2, {allowed_hand = InteractionSystem.HAND_RIGHT})
	await expect_taken_by(place_point(-0.1, {allowed_hand = InteractionSystem.HAND_LEFT}))


func test_a_hand_of_no_side_may_use_any_point():
	configure(left, {hand = InteractionSystem.HAND_ANY})
	place_bar()
	await expect_taken_by(place_point(-0.1, {allowed_hand = InteractionSystem.HAND_RIGHT}))


func test_a_support_point_waits_for_the_first_hand():
	place_bar()
	var main = place_point(-0.2)
	place_point(0.2, {allow_first_hand = false})
	await expect_refused(right)
	await expect_taken_by(main)
	expect_answer(await grab(bar, right), ACCEPTED)
	await drop(left)
	expect_hands(bar, [right])
	expect_posed(bar, Transform3D(Basis(), MIDDLE))


func test_a_point_can_refuse_a_second_hand():
	place_bar()
	place_point(0.2, {allow_second_hand = false})
	await expect_taken_by(place_point(-0.2))
	await expect_refused(right)


func test_a_point_takes_one_hand_at_a_time():
	place_bar()
	var point = place_point(-0.2, {radius = 1.0})
	await expect_taken_by(point)
	await expect_refused(right)
	await drop(left)
	await expect_taken_by(point, right)


func test_two_hands_in_one_frame_cannot_share_a_point():
	place_bar()
	place_point(0.0, {radius = 1.0})
	await settle()
	left.request_grab_target(bar)
	expect_answer(await grab(bar, right), UNAVAILABLE)


func test_a_free_grip_ignores_points():
	place_bar(FREE)
	place_point(-0.1)
	await settle()
	await grab(bar, left)
	expect_posed(bar, pose_of(left))


func test_a_preferred_point_is_used_when_it_is_near():
	place_bar(PREFER_AUTHORED)
	await expect_taken_by(place_point(-0.1))
	expect_answer(await grab(bar, right), ACCEPTED)


func test_a_preferred_point_is_not_needed():
	place_bar(PREFER_AUTHORED)
	place_point(0.2)
	await settle()
	await grab(bar, left)
	expect_posed(bar, pose_of(left))


func test_keeping_the_offset_does_not_snap_to_the_point():
	place_bar(AUTHORED, KEEP_OFFSET)
	place_point(-0.1, {rotation = Vector3.ONE})
	await settle()
	expect_answer(await grab(bar, left), ACCEPTED)
	expect_posed(bar, Transform3D(Basis(), MIDDLE))


func test_a_ray_measures_the_radius_from_where_it_hits():
	configure(hand, {grab_offset = Vector3(0, 0, -0.7)})
	place_bar()
	var point = place_point(0.25)
	_aim_along(-0.25)
	await expect_refused(hand)
	_aim_along(0.2)
	await expect_taken_by(point, hand)


func test_a_nested_target_keeps_its_points_to_itself():
	place_bar()
	place_point(0.25)
	var part = stage.place(WALL, bar, {position = Vector3(0, 0, -0.3), size = Vector3.ONE * 0.02})
	stage.place(func(): return ManipulationNode.new(), part)
	place_point(-0.2, {radius = 5.0}, part)
	await expect_refused()


func _aim_along(x):
	pawn.aim_at(pawn.to_global(MIDDLE + Vector3(x, 0, 0)))
