extends PlayCase
## Where a held item is.

const ALIGN := ManipulationProfile.ALIGNMENT_ALIGN
const TILT := Vector3(0.3, 0.5, 0.2)
const OFFSET := Vector3(0.2, -0.1, -0.8)


func test_keeping_the_offset_never_moves_the_item():
	var crate = await add_crate(AHEAD, {rotation = TILT})
	var start = crate.global_transform
	hand.request_grab()
	await during(0.5, func(_time): expect_everywhere_at(crate, start))
	expect_held(crate)


func test_the_item_follows_the_hand_on_every_machine():
	var crate = await hold_crate(AHEAD, {rotation = TILT})
	await add_rival()
	var grip = in_palm(crate)
	pawn.position = Vector3(-2, 0, 3)
	pawn.rotation.y = 2.0
	pawn.camera.rotation.x = 0.4
	await settle()
	expect_everywhere_at(crate, hand.get_grip_transform() * grip)


func test_the_holder_sees_no_lag_while_walking_and_turning():
	var crate = await hold_crate()
	var grip = in_palm(crate)
	for frame in 60:
		pawn.position.x += 5.0 * TICK
		pawn.camera.rotation.y += 3.0 * TICK
		await frames()
		expect_near(in_palm(crate), grip, 0.0001)


func test_aligning_brings_the_item_to_the_hand_plus_the_grab_offset():
	configure(hand, {grab_offset = OFFSET})
	pawn.rotation.y = PI / 2.0
	var crate = await hold_crate(ASIDE, with_profile({alignment = ALIGN}).merged({rotation = TILT}))
	expect_everywhere_at(crate, hand.global_transform.translated_local(OFFSET))


func test_aligning_eases_in_over_the_blend_time():
	configure(hand, {grab_offset = OFFSET})
	var crate = await add_crate(AHEAD, with_profile({alignment = ALIGN, blend_time = 0.5}))
	hand.request_grab()
	await until(hand.get_held_target)
	var distances = [gap(in_palm(crate).origin, OFFSET)]
	await during(0.55, func(_time): distances.append(gap(in_palm(crate).origin, OFFSET)))
	expect_more(distances[15], 0.02, "distance at half time")
	expect_less(distances[-1], 0.001, "distance at the end")
	for i in range(1, distances.size()):
		expect_near(distances[i - 1] - distances[i], 0.05, 0.051, "step towards the hand")


func test_a_blend_time_of_zero_snaps():
	configure(hand, {grab_offset = OFFSET})
	var crate = await add_crate(AHEAD, with_profile({alignment = ALIGN, blend_time = 0.0}))
	hand.request_grab()
	await until(hand.get_held_target)
	await frames()
	expect_near(in_palm(crate).origin, OFFSET)


func test_the_palm_offset_moves_the_grip():
	var palm = Transform3D(Basis(Vector3.RIGHT, 0.5), Vector3(0, 0, -0.1))
	var near_hand = await add_near_hand(Vector3(0, 1.5, -0.7), {palm_offset = palm})
	var crate = await add_crate(Vector3(0, 1.5, -1), with_profile({alignment = ALIGN}))
	expect_near(near_hand.get_grip_transform(), near_hand.global_transform * palm)
	await grab(crate, near_hand)
	expect_everywhere_at(crate, near_hand.get_grip_transform())


func test_a_scaled_hand_does_not_scale_the_item():
	configure(hand, {scale = Vector3.ONE * 2.0})
	var crate = await hold_crate()
	expect_near(hand.get_grip_transform().basis.get_scale(), Vector3.ONE)
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))


func test_a_scaled_item_keeps_its_scale():
	var plaque = await add_wall(AHEAD, {scale = Vector3.ONE * 0.5})
	stage.place(func(): return ManipulationNode.new(), plaque)
	await settle()
	expect_answer(await grab(plaque), ACCEPTED)
	pawn.rotation.y = 1.0
	await settle()
	await drop()
	for copy in copies(plaque):
		expect_near(copy.scale, Vector3.ONE * 0.5)


func test_an_item_under_a_turned_and_moving_parent_stays_in_the_hand():
	var shelf = await add(func(): return Node3D.new(), AHEAD, {rotation = TILT})
	var crate = stage.place(CRATE, shelf)
	await settle()
	expect_answer(await grab(crate), ACCEPTED)
	var held_at = crate.global_transform
	configure(shelf, {position = ASIDE})
	await settle()
	expect_everywhere_at(crate, held_at)


func test_carrying_works_a_kilometre_from_the_origin():
	configure(stage.local.level, {position = Vector3(1000, 0, -1000)})
	var crate = await hold_crate()
	pawn.position.x = 1.0
	await settle()
	expect_everywhere_at(crate, Vector3(1001, 1.5, -1001.5))


func test_an_item_is_released_where_the_hand_was_at_the_request():
	var crate = await hold_crate()
	pawn.aim_at(ASIDE)
	await drop()
	expect_everywhere_at(crate, ASIDE)


func test_a_falling_item_can_be_caught_and_stays_caught():
	var crate = await add_crate(AHEAD, {size = Vector3(0.3, 2, 0.3)})
	server(crate).linear_velocity = Vector3(0, -0.5, 0)
	expect_answer(await grab(crate), ACCEPTED)
	var caught_at = server(crate).global_transform
	await seconds(0.5)
	expect_everywhere_at(crate, caught_at)
	await drop()
	expect_near(server(crate).linear_velocity, Vector3.ZERO)
