extends SharingCase
## Two players carry one plank, each with a near hand at one end.

const PLANK := Vector3(1.2, 0.1, 0.1)
const END := Vector3(0.5, 0, 0)
const CENTRE := Vector3(0.75, 1.0, -0.75)

var mine: InteractorNode
var theirs: InteractorNode


func before_each():
	await super()
	mine = _add_palm(pawn, CENTRE - END)
	theirs = _add_palm(pawn_of(partner), CENTRE + END)


func test_it_goes_with_both_and_tilts_when_one_lifts():
	var plank = await _carry()
	await glide({mine: mine.position + RISE, theirs: theirs.position + RISE})
	expect_posed(plank, Transform3D(Basis(), CENTRE + RISE), 0.005)
	await glide({theirs: theirs.position + RISE})
	expect_near(server(plank).rotation.z, atan2(RISE.y, 2.0 * END.x), 0.01, "tilt")
	expect_agreed(plank)


func test_it_does_not_jump_as_either_joins_or_leaves():
	var plank = await add_box(CENTRE, SHARED, {size = PLANK})
	var all = copies(plank)
	var rest = Transform3D(Basis(), CENTRE)
	var move = func(): return all.map(func(copy): return gap(pose_of(copy), rest)).max()
	var moves = []
	for request in [
		mine.request_grab, theirs.request_grab, mine.request_release, mine.request_grab
	]:
		request.call()
		moves += await film(0.7, move)
	expect_figure("move in mm", 1000.0 * moves.max(), 3.0)
	expect_hands(plank, [theirs, mine])


func test_each_sees_it_near_their_own_hand_as_they_walk():
	var plank = await _carry()
	var seen = stage.copy(plank, stage.machine_of(theirs))
	var walk = func(time):
		for each in [pawn, pawn_of(partner)]:
			each.position.z -= minf(2.0 * time, 1.0) * TICK
	var error = func():
		return maxf(
			gap(plank.global_transform * -END, mine.global_position),
			gap(seen.global_transform * END, theirs.global_position)
		)
	expect_figure("distance from a hand at 1 m/s in m", (await film(2.0, error, walk)).max(), 0.5)
	await settle()
	expect_less(error.call(), 0.005, "distance at rest")
	expect_hands(plank, [mine, theirs])
	expect_agreed(plank)


func test_only_the_last_to_let_go_throws():
	var plank = await _carry()
	var endings = watch(server(plank).manipulation.grip_ended)
	await throw(Vector3(0, 3, 0), Vector3.ZERO, mine)
	expect_posed(plank, CENTRE, 0.005)
	await throw(Vector3(0, 2, 0), Vector3.ZERO, theirs)
	expect_eq(endings.all("last"), [false, true])
	expect_near(server(plank).linear_velocity, Vector3(0, 2, 0), 0.05)


func test_both_may_let_go_at_once():
	var plank = await _carry()
	configure(plank, {gravity_scale = 1.0})
	mine.request_release()
	theirs.request_release()
	await settle()
	await until(func(): return server(plank).sleeping, 4.0)
	await settle()
	expect_free(plank)
	expect_less(plank.position.y, 0.1, "height")
	expect_agreed(plank)


func test_two_players_lift_what_one_cannot():
	movement = "physics"
	var plank = await _carry({mass = 60.0})
	configure(plank, {gravity_scale = 1.0})
	await glide({mine: mine.position + RISE, theirs: theirs.position + RISE})
	await seconds(0.5)
	expect_posed(plank, CENTRE + RISE, 0.02)
	await drop(theirs)
	await seconds(0.5)
	expect_less(server(plank).position.y, CENTRE.y, "height in one hand")


func test_the_second_carries_on_when_the_first_leaves():
	await _expect_carried_on(theirs, mine)


func test_the_first_carries_on_when_the_second_leaves():
	await _expect_carried_on(mine, theirs)


func test_a_late_joiner_sees_both_hands_and_the_tilt():
	var plank = await _carry()
	await glide({theirs: theirs.position + RISE})
	await join_late()
	expect_hands(plank, [mine, theirs])
	expect_agreed(plank)


func _expect_carried_on(stayer, leaver):
	var plank = await _carry()
	await glide({theirs: theirs.position + RISE})
	await seconds(0.3)
	var seen = stage.copy(plank, stage.machine_of(stayer))
	var pose = pose_of(seen)
	var endings = watch(server(plank).manipulation.grip_ended)
	stage.machine_of(leaver).hang_up()
	var moves = await film(0.8, func(): return gap(pose_of(seen), pose))
	expect_figure("move as the other leaves in mm", 1000.0 * moves.max(), 5.0)
	expect_eq(endings.all("last"), [false])
	expect_hands(plank, [stayer])
	await glide({stayer: stayer.position + RISE})
	expect_posed(plank, pose.translated(RISE), 0.005)


func _carry(settings = {}):
	var plank = await add_box(CENTRE, SHARED, settings.merged({size = PLANK}))
	for palm in [mine, theirs]:
		palm.request_grab()
		await deliver()
	expect_hands(plank, [mine, theirs])
	return plank


func _add_palm(of, at):
	var settings = {position = of.to_local(at), search_mode = InteractorNode.SEARCH_NEAR}
	return stage.place(func(): return InteractorNode.new(), of, settings)
