extends "xr_case.gd"
## A near hand that finds nothing near takes what its ray points at.

const FAR := RIGHT_REST + Vector3.FORWARD * 2.0
const NOT_REACHABLE := InteractionSystem.REJECT_NOT_REACHABLE
const AUTHORED := {grip_selection = ManipulationProfile.GRIP_SELECTION_AUTHORED}


func before_each():
	await super()
	configure(left, {distance_grab = true})
	configure(right, {distance_grab = true})


func test_the_point_that_was_hit_flies_to_the_palm():
	configure(right, {grab_offset = Vector3(0, 0, -0.1)})
	var from_hit = Vector3(0.03, 0, -0.05)
	var hit = FAR + Vector3.BACK * 0.05
	var ball = await add_ball(hit + from_hit, {blend_time = 0.3})
	expect(right.is_focus_distant(), "a distant focus")
	expect_near(right.get_focus_point(), hit, 0.002, "focus point")
	expect_eq([left.get_focus_point(), left.is_focus_distant()], [null, false], "with no focus")
	controller.grip(1.0)
	await seconds(0.15)
	expect_less(gap(ball.position, hit), 1.8, "way flown")
	expect_more(gap(ball.position, hit), 0.2, "way flown")
	await seconds(0.15)
	await settle()
	expect_held(ball, right)
	expect_posed(ball, RIGHT_REST + right.grab_offset + from_hit, 0.003)
	expect_eq(right.get_grip_point(), null, "grip point")


func test_the_grip_point_is_chosen_from_the_hit_and_lands_in_the_palm():
	var bar = place_item(FAR + Vector3.LEFT * 0.2, AUTHORED, {size = BAR})
	_place_point(bar, -0.25)
	var point = _place_point(bar, 0.25)
	await settle()
	await squeeze()
	expect_held(bar, right)
	for machine in stage.get_audience():
		var held = stage.copy(right, machine).get_grip_point()
		if expect_eq(held, stage.copy(point, machine), "grip point on peer %d" % machine.id):
			expect_near(held.resolve_anchor().origin, RIGHT_REST, 0.003, "anchor")
	await squeeze(0.0)
	for copy in copies(right):
		expect_eq(copy.get_grip_point(), null, "grip point after the release")


func test_a_hit_beyond_every_grip_points_radius_is_refused():
	var bar = place_item(FAR + Vector3.LEFT * 0.2, AUTHORED, {size = BAR})
	_place_point(bar, -0.25)
	await settle()
	await squeeze()
	expect_answer(answers.last("reason"), InteractionSystem.REJECT_UNAVAILABLE)


func test_what_is_near_wins_and_stays_where_it_is():
	await add_ball(FAR)
	var beside = RIGHT_REST + Vector3.RIGHT * 0.15
	var near = await add_ball(beside)
	expect_eq([right.get_focused_target(), right.is_focus_distant()], [near, false], "focus")
	expect_near(right.get_focus_point(), beside + Vector3.LEFT * 0.05, 0.01, "focus point")
	await squeeze()
	expect_held(near, right)
	expect_posed(near, beside)


func test_a_wall_refuses_it():
	var ball = await add_ball(FAR)
	await add_wall(RIGHT_REST + Vector3.FORWARD)
	await _expect_out_of_reach(ball)


func test_it_ends_at_the_trace_distance():
	configure(right, {trace_distance = 1.5})
	await _expect_out_of_reach(await add_ball(FAR))


func test_it_is_off_by_default_and_the_servers_copy_decides():
	var fresh = InteractorNode.new()
	expect(not fresh.distance_grab, "it to be off")
	fresh.free()
	server(right).distance_grab = false
	var ball = await add_ball(FAR)
	expect_answer(await grab(ball, right), NOT_REACHABLE)
	expect_free(ball)
	expect_posed(ball, FAR)


func test_nothing_is_used_from_a_distance():
	var door = await add_door(FAR, {size = SMALL})
	expect_eq(right.get_focused_target(), null, "focus")
	expect_answer(await use(door, right), NOT_REACHABLE)
	server(door).free()
	var gadget = await add_gadget(FAR, {size = SMALL})
	expect_eq([right.get_focused_target(), right.get_options()], [gadget, []], "focus and options")
	await pull_trigger()
	expect_eq(answers.last("accepted"), false, "the use")


func test_a_handle_follows_the_hit_point_and_does_not_fly():
	var linear = {
		constraint = ManipulationProfile.CONSTRAINT_LINEAR,
		constraint_axis = Vector3.BACK,
		maximum_hands = 1,
	}
	var drawer = await add_ball(FAR, linear)
	await squeeze()
	expect_held(drawer, right)
	expect_posed(drawer, FAR)
	await swing(Vector3.BACK * 0.5)
	await settle()
	expect_posed(drawer, FAR + Vector3.BACK * 0.1)


func test_a_second_hand_joins_an_item_that_has_flown():
	var bar = await add_item(FAR + Vector3.LEFT * 0.25, {}, {size = BAR})
	await squeeze()
	var landed = pose_of(bar)
	headset.left.move(bar.position + Vector3.LEFT * 0.25)
	await settle()
	await squeeze(1.0, headset.left)
	expect_hands(bar, [right, left])
	expect_posed(bar, landed, 0.003)
	await squeeze(0.0)
	expect_hands(bar, [left])
	expect_posed(bar, landed, 0.003)


func test_the_other_hands_ray_does_not_move_a_held_item():
	var ball = await hold_ball()
	headset.left.move(Transform3D(Basis(), LEFT_REST).looking_at(RIGHT_REST))
	await settle()
	await squeeze(1.0, headset.left)
	expect_eq(ball.manipulation.get_primary_hand(), right, "primary hand")
	expect_posed(ball, RIGHT_REST, 0.003)


func test_a_physics_item_arrives_without_breaking_the_grip_and_can_be_thrown():
	var ball = await add_ball(FAR, {movement = PHYSICS}, {gravity_scale = 0.0, mass = 2.0})
	await squeeze()
	await seconds(0.8)
	expect_held(ball, right)
	expect_posed(ball, RIGHT_REST + Vector3.FORWARD * 0.05, 0.01)
	await swing(Vector3.UP * 2.0)
	await squeeze(0.0)
	expect_near(endings.last("linear"), Vector3.UP * 2.0, 0.1, "throw")


func test_an_item_let_go_in_flight_is_not_flung():
	var ball = await add_ball(FAR, {blend_time = 0.5})
	controller.grip(1.0)
	await seconds(0.2)
	await squeeze(0.0)
	expect_free(ball)
	expect_less(server(ball).linear_velocity.length(), 0.1, "speed")


func _place_point(item, x):
	return stage.place(func(): return GripPoint.new(), item, {position = Vector3(x, 0, 0)})


func _expect_out_of_reach(ball):
	expect_eq([right.get_focused_target(), right.get_focus_point()], [null, null], "focus")
	expect_answer(await grab(ball, right), NOT_REACHABLE)
	expect_posed(ball, FAR)
