extends GripCase
## A wall stops a physics item, however it is pushed or swung and wherever it is mounted.

const THICKNESS := 0.02
const REACH := Vector3(0, 1.5, -0.8)

var item: Prop
## The side of the wall that faces the player.
var face: Plane


func variants():
	return on_mounts(["tilted", "swaying"], ["far", "swaying"])


func test_an_item_pushed_into_a_wall_rests_against_it_and_leaves_calmly():
	await _hold(AHEAD, 0.2)
	await _add_wall(Plane(Vector3.BACK, AHEAD.z - 0.15))
	var push = func(time): hand.position.z = -0.55 * minf(time / 0.3, 1.0)
	var depth = await _deepest_during(0.8, push)
	var jitter = 0.0
	for tick in 30:
		var before = pose_of(server(item))
		depth = maxf(depth, await _deepest_during(TICK))
		jitter = maxf(jitter, millimetres_between(pose_of(server(item)), before))
	expect_figure("wall, depth in mm", 1000.0 * depth, 10.0)
	expect_figure("wall, jitter in mm", jitter, 1.0)
	expect_more(_depth(), -0.01, "nearness to the wall")
	expect_posed(item, pose_of(server(item)), 0.005)
	expect_held(item)

	hand.request_throw()
	var speed = 0.0
	for tick in 20:
		await frames()
		speed = maxf(speed, server(item).linear_velocity.length())
	expect_figure("wall, leaving speed in m/s", speed, 0.5)
	expect_free(item)


func test_a_fast_turn_of_the_body_does_not_take_a_cube_through():
	await _expect_turn_stopped(0.2, pawn)


func test_a_fast_turn_of_the_body_does_not_take_a_small_cube_through():
	await _expect_turn_stopped(0.05, pawn)


func test_a_fast_turn_of_the_head_does_not_take_a_small_cube_through():
	await _expect_turn_stopped(0.05, pawn.camera)


func _expect_turn_stopped(size, turning):
	await _hold(REACH, size)
	await _add_wall(Plane(Vector3.RIGHT, -0.5))
	var turn = func(time): turning.rotation.y = PI * minf(time / 0.2, 1.0)
	var depth = await _deepest_during(0.6, turn)
	expect_held(item)
	hand.request_release()
	depth = maxf(depth, await _deepest_during(0.25))
	expect_figure("fast turn, depth in mm", 1000.0 * depth, 20.0)


func _hold(at, size):
	item = await hold_item(at, {movement = PHYSICS}, {size = Vector3.ONE * size})


func _add_wall(plane):
	face = plane
	var centre = face.project(EYES) - face.normal * THICKNESS / 2.0
	var settings = {basis = Basis.looking_at(face.normal), size = Vector3(8, 3, THICKNESS)}
	await add_wall(centre, settings)


func _deepest_during(duration, step = func(_time): pass):
	var deepest = -INF
	for tick in roundi(duration / TICK):
		step.call(tick * TICK)
		await frames()
		deepest = maxf(deepest, _depth())
	return deepest


## How far the item's foremost corner is past the wall's face.
func _depth():
	var pose = pose_of(server(item))
	var extent = (face.normal * pose.basis).abs().dot(item.size / 2.0)
	return extent - face.distance_to(pose.origin)
