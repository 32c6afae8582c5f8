extends RoughCase
## A held item stays in the hand of an avatar that the game's own synchronizer moves.

var watcher: Machine


func before_each():
	await super()
	watcher = await add_client(RoughWire.new())
	await use_synchronized_pawn()


func test_while_it_runs_turns_and_looks_about():
	var box = await hold_box()
	await _expect_in_hand(box, hand, func(time): pawn.camera.rotation.x = 0.4 * sin(4.0 * time))


func test_while_it_runs_with_a_bar_in_two_hands():
	await add_hands()
	var bar = await hold_bar()
	var wave = func(time):
		for each in [left, right]:
			each.position.y = MIDDLE.y + 0.2 * sin(6.0 * time)
	await _expect_in_hand(bar, right, wave)


func test_from_the_moment_of_a_grab_on_the_run():
	var box = await add_box(AHEAD + Vector3(5, 0, 0))
	var run = func(_time): pawn.position.x += RUNNING_SPEED * TICK
	await during(1.0, run)
	var grip = in_palm(box)
	hand.request_grab_target(box)
	var seen = stage.copy(box, watcher)
	var seen_hand = stage.copy(hand, watcher)
	var error = func():
		return (
			gap(in_palm(seen, seen_hand).origin, grip.origin)
			if seen_hand.get_held_target()
			else -1.0
		)
	var errors = (await film(1.5, error, run)).filter(func(each): return each >= 0.0)
	expect_held(box)
	var blended = errors.slice(roundi(BLEND_TIME / TICK) + 1)
	expect_figure("distance from the hand in mm", 1000.0 * blended.max(), 20.0)


func _expect_in_hand(item, by, gesture):
	var grip = in_palm(item, by).origin
	var pairs = [watcher, stage.server].map(
		func(machine): return [stage.copy(item, machine), stage.copy(by, machine)]
	)
	var run = func(time):
		pawn.rotation.y += 0.5 * TICK
		pawn.position -= pawn.basis.z * RUNNING_SPEED * TICK
		gesture.call(time)
	var error = func():
		return pairs.map(func(pair): return gap(in_palm(pair[0], pair[1]).origin, grip)).max()
	var errors = await film(3.0, error, run)
	expect_figure("distance from the hand in mm", 1000.0 * errors.max(), 20.0)
	expect_near(gap(stage.copy(pawn, watcher).position, pawn.position), 1.25, 0.75, "avatar's lag")
	await settle()
	expect_agreed(item)
