extends FurnishedCase
## A hand may go round things, a short way, and never through them.

const INVALID_POSE := InteractionSystem.REJECT_INVALID_POSE
const AT_SIDE := Vector3(0.3, 1.1, 0)
const BELOW_EDGE := Vector3(0.3, 0.62, -0.2)
const UNDER_DESK := Vector3(0.3, 0.62, -0.6)

var palm: InteractorNode


func before_each():
	await super()
	palm = await add_near_hand(AT_SIDE)


func test_a_drawer_under_a_desk_is_focused_taken_and_worked():
	var drawer = _add_desk()
	await lead(palm, [BELOW_EDGE, UNDER_DESK])
	await settle()
	expect_eq(palm.get_focused_target(), drawer, "focus")
	expect("can be taken" in palm.explain(drawer), palm.explain(drawer))
	expect_answer(await grab(drawer, palm), ACCEPTED)
	await lead(palm, [UNDER_DESK + Vector3.BACK * 0.1])
	await settle()
	expect_near(server(drawer).manipulation.get_handle_value(), 0.1, 0.002, "travel")


func test_it_works_in_the_frame_of_arrival_and_when_poses_are_lost():
	var drawer = _add_desk()
	if mode == "client":
		stage.local.wire.loss = 0.6
	await lead(palm, [BELOW_EDGE], 3)
	await frames(2)
	palm.position = UNDER_DESK
	expect_answer(await grab(drawer, palm), ACCEPTED)


func test_the_player_may_walk_the_hand_under_and_lean_over_it():
	var drawer = _add_desk()
	pawn.position.z = 0.8
	palm.position = UNDER_DESK
	await settle()
	await lead(pawn, [Vector3.ZERO], 20)
	await lead(pawn.camera, [EYES + Vector3(0, -0.1, -0.25)])
	expect_answer(await grab(drawer, palm), ACCEPTED)


func test_a_jar_on_a_high_shelf_is_thrown_from_where_it_stood():
	place_box(StaticBody3D, Vector3(0, 1.85, -0.7), Vector3(2, 0.03, 0.6))
	var jar = await add_crate(Vector3(0.3, 1.93, -0.8), {size = Vector3.ONE * 0.1})
	await lead(palm, [Vector3(0.3, 1.95, -0.3), Vector3(0.3, 1.95, -0.7)])
	expect_answer(await grab(jar, palm), ACCEPTED)
	expect_answer(await ask(palm.request_interaction), ACCEPTED)
	var endings = watch(server(jar).manipulation.grip_ended)
	await throw(Vector3.LEFT, Vector3.ZERO, palm)
	expect_near(endings.last("linear"), Vector3.LEFT, 0.01, "throw")


func test_a_gun_that_is_held_over_cover_fires_all_along_it():
	place_box(StaticBody3D, Vector3(0, 0.9, -0.4), Vector3(8, 1.8, 0.1))
	var gun = await add_crate(AT_SIDE, {size = Vector3.ONE * 0.1})
	expect_answer(await grab(gun, palm), ACCEPTED)
	await lead(palm, [Vector3(0.3, 1.9, -0.2), Vector3(0.3, 1.9, -0.6), Vector3(0.3, 1.75, -0.6)])
	for x in [0.5, 1.5, 3.0]:
		await lead(pawn, [Vector3.RIGHT * x], 40)
		await settle()
		expect_answer(await ask(palm.request_interaction), ACCEPTED)


func test_a_hand_pushed_through_glass_takes_nothing_even_after_it_has_been_round():
	place_box(StaticBody3D, Vector3(0, 1.2, -0.5), Vector3(0.6, 0.8, 0.01))
	var gem = await add_crate(Vector3(0, 1.2, -0.75), {size = Vector3.ONE * 0.1})
	var before = Vector3(0, 1.2, -0.3)
	var behind = Vector3(0, 1.2, -0.62)
	var round_it = [Vector3(0.4, 1.2, -0.4), Vector3(0.4, 1.2, -0.6)]
	for steps in [1, 90]:
		await lead(palm, round_it + [behind])
		expect(palm.can_grab(gem), "the way round to be good")
		await lead(palm, [round_it[1], round_it[0], before])
		await lead(palm, [behind], steps)
		await settle()
		expect(not palm.is_hand_in_sight(), "the hand to be hidden")
		expect_answer(await grab(gem, palm), INVALID_POSE)
		await lead(palm, [before])


func test_a_way_round_that_the_server_has_not_is_refused():
	var drawer = _add_desk()
	await lead(palm, [BELOW_EDGE, UNDER_DESK])
	var panel = WALL.instantiate()
	panel.position = Vector3(0.3, 0.3, -0.36)
	stage.server.level.add_child(panel)
	await settle()
	expect_answer(await grab(drawer, palm), INVALID_POSE)


func test_a_hand_far_round_a_corner_is_refused():
	place_box(StaticBody3D, Vector3(-1.5, 1.5, -0.5), Vector3(4, 3, 0.1))
	var gem = await add_crate(Vector3(-1.3, 1.2, -0.8), {size = Vector3.ONE * 0.1})
	await lead(palm, [Vector3(0.7, 1.2, -0.3), Vector3(0.7, 1.2, -0.7), gem.position])
	expect_answer(await grab(gem, palm), INVALID_POSE)


func test_without_the_sight_check_the_servers_copy_accepts_any_hand():
	var drawer = _add_desk()
	await lead(palm, [UNDER_DESK + Vector3.UP * 0.4, UNDER_DESK])
	expect_answer(await grab(drawer, palm), INVALID_POSE)
	if mode == "client":
		palm.sight_check = false
		expect_answer(await grab(drawer, palm), INVALID_POSE)
	server(palm).sight_check = false
	expect_answer(await grab(drawer, palm), ACCEPTED)


func _add_desk():
	place_box(StaticBody3D, Vector3(0, 0.75, -0.7), Vector3(1.4, 0.04, 0.7))
	return place_box(AnimatableBody3D, Vector3(0.3, 0.66, -0.82), Vector3(0.4, 0.1, 0.4), SLIDES)
