extends GripCase
## How a physics item keeps up with the hand, and when the grip breaks.

const HEAVY := {movement = PHYSICS}
const FLY_IN := {movement = PHYSICS, alignment = ManipulationProfile.ALIGNMENT_ALIGN}

var item: Prop
var grip: Transform3D
var endings: Recorder


func test_shaking_never_breaks_the_grip():
	await _hold()
	var shake = func(time): hand.position.x = 0.3 * sin(TAU * 4.0 * time)
	expect_figure("shaking, gap in mm", 1000.0 * (await _gaps_during(10.0, shake)).max(), 200.0)
	expect_eq(endings.count, 0, "endings")


func test_it_keeps_up_with_a_running_player():
	await _hold()
	var run = func(_time): pawn.position.x += 5.0 * TICK
	await _gaps_during(0.5, run)
	var gaps = await _gaps_during(1.0, run)
	var changes = range(1, gaps.size()).map(func(i): return absf(gaps[i] - gaps[i - 1]))
	expect_figure("running, gap in mm", 1000.0 * gaps.max(), 20.0)
	expect_figure("running, change of gap in mm a tick", 1000.0 * changes.max(), 2.0)


func test_it_stays_in_the_hand_aboard_a_moving_level():
	await _hold()
	mount = "riding"
	await seconds(0.5)
	expect_less((await _gaps_during(0.5, func(_time): pass)).max(), 0.02, "gap")


func test_an_item_that_inherits_a_scale_can_be_carried():
	var shelf = await add(func(): return Node3D.new(), AHEAD, {scale = Vector3.ONE * 0.5})
	item = stage.place(CRATE, shelf, with_profile(HEAVY).merged({freeze = true}))
	await settle()
	expect_answer(await grab(item), ACCEPTED)
	await glide({hand: Vector3(0.4, 0, 0)})
	await seconds(0.3)
	expect_posed(item, Transform3D(Basis(), AHEAD + Vector3(0.4, 0, 0)), 0.01)


func test_pulling_away_from_a_pinned_item_breaks_the_grip_once():
	await _hold_behind_a_wall()
	await glide({pawn: Vector3(0, 0, 1.5)})
	expect_eq(endings.count, 0, "endings before the break time")
	await seconds(1.2)
	expect_dropped(endings, InteractionSystem.RELEASE_CANCELLED)
	expect_empty()
	expect_less(server(item).position.z, AHEAD.z + 0.2, "the item's z")


func test_a_pull_within_the_break_distance_holds():
	await _hold_behind_a_wall()
	await glide({pawn: Vector3(0, 0, 0.9)})
	await seconds(1.2)
	expect_held(item)


func test_brief_pulls_past_the_break_distance_do_not_add_up():
	await _hold_behind_a_wall()
	for pull in 3:
		await glide({pawn: Vector3(0, 0, 1.5)}, 0.15)
		await glide({pawn: Vector3.ZERO}, 0.15)
	expect_held(item)


func test_the_break_distance_and_time_can_be_set():
	await _hold_behind_a_wall({break_distance = 0.2, break_time = 0.0})
	await glide({pawn: Vector3(0, 0, 0.5)})
	expect_dropped(endings, InteractionSystem.RELEASE_CANCELLED)


func test_it_slides_along_a_wall():
	await _hold_behind_a_wall()
	await glide({pawn: Vector3(0, 0, 0.5)})
	await glide({pawn: Vector3(0.6, 0, 0.5)})
	await seconds(0.3)
	expect_near(server(item).position.x, 0.6, 0.02)


func test_a_heavy_item_flies_in_from_afar_without_breaking_or_overshooting():
	var goal = Vector3(0, 1.5, -0.7)
	configure(hand, {grab_offset = goal - EYES})
	var profile = FLY_IN.merged({break_distance = 0.3, break_time = 0.1})
	item = await add_item(Vector3(0, 1.5, -2.9), profile, {mass = 20.0, rotation = Vector3.ONE})
	hand.request_grab()
	await during(1.5, func(_time): expect_less(server(item).position.z, goal.z + 0.05, "z"))
	expect_held(item)
	expect_posed(item, Transform3D(Basis(), goal), 0.01)


func test_a_long_item_turns_without_swinging_past():
	left = await add_near_hand(MIDDLE)
	var pole = {size = Vector3(0.05, 0.05, 1.2), mass = 3.0}
	item = await hold_item(MIDDLE + Vector3(0, 0, -0.5), HEAVY, pole, left)
	for tick in 60:
		left.rotation.y = minf(tick / 15.0, 1.0)
		await frames()
		expect_less(server(item).rotation.y, 1.0 + deg_to_rad(5.0), "yaw")
	expect_near(server(item).rotation.y, 1.0, 0.02, "yaw at the end")


func test_a_weak_wrist_turns_a_heavy_item_slowly():
	left = await add_near_hand(MIDDLE)
	var flywheel = {mass = 10.0, inertia = Vector3.ONE}
	item = await hold_item(MIDDLE, HEAVY.merged({maximum_torque = 1.0}), flywheel, left)
	left.rotation.y = 1.5
	await seconds(0.6)
	expect_near(server(item).angular_velocity.y, 0.5, 0.11, "spin from 1 N m")


func test_a_heavy_item_cannot_be_hurled():
	await _hold({}, {mass = 50.0})
	await throw(Vector3(0, 0, -20))
	expect_near(endings.last("linear"), Vector3(0, 0, -2), 0.05)


func test_it_pushes_a_light_body_aside():
	await _hold()
	var other = await add_item(AHEAD + Vector3(0.3, 0, 0))
	await glide({hand: Vector3(0.5, 0, 0)})
	expect_more(server(other).position.x, 0.65, "the other body's x")


func test_it_follows_again_after_a_long_rest():
	await _hold({}, {freeze = true})
	await seconds(2.0)
	await glide({hand: Vector3(0.03, 0, 0)})
	await seconds(0.2)
	expect_posed(item, AHEAD + Vector3(0.03, 0, 0), 0.003)


func test_a_player_cannot_fly_on_it():
	item = await add_item(
		Vector3(0, 0.15, 0), HEAVY, {size = Vector3(0.8, 0.3, 0.8), freeze = true}
	)
	configure(item, {mass = 10.0})
	pawn.position.y = 0.31
	pawn.walks = true
	pawn.camera.rotation.x = -1.5
	await settle()
	expect_answer(await grab(item), ACCEPTED)
	for tick in 90:
		pawn.camera.rotation.x += 2.0 * TICK
		await frames()
		expect_less(pawn.position.y, 0.35, "the player's height")


func test_a_late_joiner_sees_it_stopped_by_the_wall():
	await _hold_behind_a_wall()
	await glide({pawn: Vector3(0, 0, 0.6)})
	await join_late()
	expect_held(item)
	expect_posed(item, pose_of(server(item)), 0.005)


func _hold(profile = {}, settings = {}):
	item = await hold_item(AHEAD, HEAVY.merged(profile), settings)
	configure(item, {gravity_scale = 1.0})
	grip = in_palm(server(item), server(hand))
	endings = watch(server(item).manipulation.grip_ended)


func _hold_behind_a_wall(profile = {}):
	await _hold(profile)
	await add_wall(AHEAD + Vector3(0, 0, 0.15), {size = Vector3(6, 3, 0.02)})


## The server's distances between the item and its place in the hand, one for each tick.
func _gaps_during(duration, step):
	var body = server(item)
	var holder = server(hand)
	var gaps = []
	for tick in roundi(duration / TICK):
		step.call(tick * TICK)
		await frames()
		gaps.append(gap(in_palm(body, holder).origin, grip.origin))
	return gaps
