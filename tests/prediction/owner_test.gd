extends RoughCase
## The holder of a physics item sees it in the hand, unless the server's body is held back.

## How far the hand can go forward before the item touches the wall.
const CLEARANCE := 0.1


func _init():
	movement = "physics"


func test_the_holder_sees_it_in_a_swaying_hand_and_others_see_the_servers():
	var box = await hold_box()
	var seen = stage.copy(box, await add_client(RoughWire.new()))
	await settle()
	var lags = await _film_swaying(func(): return [_lag_of(box), _lag_of(seen)])
	expect_figure("the holder's lag in m", lags.map(func(pair): return pair[0]).max(), 0.005)
	expect_more(lags.map(func(pair): return pair[1]).max(), 0.1, "the watcher's lag")


func test_the_holder_sees_it_in_the_hand_while_running():
	await use_synchronized_pawn()
	var box = await hold_box()
	var run = func(time): pawn.position.x += RUNNING_SPEED * minf(2.0 * time, 1.0) * TICK
	var lags = await film(8.0, _lag_of.bind(box), run)
	expect_figure("lag at 5 m/s in m", lags.slice(60).max(), 0.1)
	expect_held(box)


func test_without_the_prediction_the_holder_sees_it_late():
	var box = await hold_box(AHEAD, {}, {"manipulation.predict_physics_for_owner": false})
	expect_more((await _film_swaying(_lag_of.bind(box))).max(), 0.1, "lag")
	await seconds(1.0)
	expect_agreed(box)


func test_it_eases_to_the_servers_pose_at_a_wall_and_back_to_the_hand():
	var box = await _hold_at_wall()
	var push = func(time): hand.position.z = -minf(time, 0.5)
	var places = await film(1.5, func(): return box.position, push)
	expect_figure("longest step at the wall in m", longest_step(places), 0.1)
	expect_near(server(box).position.z, AHEAD.z - CLEARANCE, 0.015, "the server's z")
	var errors = await film(0.5, func(): return gap(box.position, server(box).position))
	expect_figure("distance from the server's pose in mm", 1000.0 * errors.max(), 3.0)

	var pull = func(time): hand.position.z = minf(time - 0.5, 0.0)
	places = await film(1.2, func(): return box.position, pull)
	expect_figure("longest step away from it in m", longest_step(places), 0.1)
	expect_less(_lag_of(box), 0.002, "lag afterwards")
	expect_held(box)


func test_the_tolerance_sets_how_far_it_may_be_shown_in_the_wall():
	var box = await _hold_at_wall({"manipulation.owner_prediction_tolerance": 0.4})
	await glide({hand: Vector3(0, 0, -CLEARANCE - 0.15)})
	expect_less(_lag_of(box), 0.002, "lag under half the tolerance")
	await glide({hand: Vector3(0, 0, -CLEARANCE - 0.3)})
	expect_near(_lag_of(box), 0.15, 0.12, "lag between half and all of it")
	await glide({hand: Vector3(0, 0, -CLEARANCE - 0.45)})
	expect_near(box.position, server(box).position, 0.003, "place past the tolerance")


func test_with_no_tolerance_it_rests_at_the_wall():
	var box = await _hold_at_wall({"manipulation.owner_prediction_tolerance": 0.0})
	await glide({hand: Vector3(0, 0, -CLEARANCE - 0.04)})
	expect_near(box.position, server(box).position, 0.003)
	expect_more(_lag_of(box), 0.02, "lag")


func test_others_never_see_it_in_the_wall():
	var box = await _hold_at_wall()
	var seen = stage.copy(box, await add_client(RoughWire.new()))
	await settle()
	var push = func(time): hand.position.z = -minf(time, 0.5)
	var depths = await film(1.5, func(): return AHEAD.z - CLEARANCE - seen.position.z, push)
	expect_figure("depth in m", depths.max(), 0.02)
	expect_more(depths.back(), -0.01, "final depth")


func test_what_is_too_heavy_to_lift_is_shown_on_the_floor():
	var place = Vector3(0, 0.1, -1)
	pawn.aim_at(place)
	var block = await hold_box(place, {}, {mass = 100.0, gravity_scale = 1.0})
	await glide({pawn.camera: EYES + Vector3(0, 0.4, 0)})
	await seconds(0.3)
	expect_near(block.position.y, place.y, 0.02, "height")
	expect_held(block)


func test_letting_go_at_a_wall_does_not_put_it_in_the_hand():
	var box = await _hold_at_wall()
	await glide({hand: Vector3(0, 0, -0.6)})
	hand.request_release()
	var depths = await film(0.8, func(): return AHEAD.z - CLEARANCE - box.position.z)
	expect_figure("depth after the release in m", depths.max(), 0.02)


func _hold_at_wall(settings = {}):
	var box = await hold_box(AHEAD, {}, settings)
	await add_wall(AHEAD + Vector3(0, 0, -0.2 - CLEARANCE), {size = Vector3(2, 3, 0.2)})
	return box


func _film_swaying(measure):
	return await film(2.0, measure, func(time): hand.position.x = 0.15 * (1.0 - cos(TAU * time)))


## How far a copy of the item is from where the player's hand wants it.
func _lag_of(copy):
	return gap(copy.position, hand.global_transform * (AHEAD - EYES))
