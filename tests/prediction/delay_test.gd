extends RoughCase
## How far behind the server a client shows what others move, and how evenly.

const SPEED := 3.0
const START := Vector3(0, 5, -5)
## The ticks in which a packet waits to be read, at either end.
const SLACK := 2.0 * TICK


func test_each_item_is_shown_its_own_fixed_delay_late():
	wire.calm()
	var boxes = [await _launch(0.1), await _launch(0.4, Vector3.UP)]
	await seconds(1.0)
	expect_near(_delay_of(boxes[0]), 0.1, SLACK, "the short delay")
	expect_near(_delay_of(boxes[1]) - _delay_of(boxes[0]), 0.3, 0.005, "the difference")


func test_a_fixed_delay_does_not_adapt():
	var box = await _launch(0.1)
	wire.loss = 0.3
	await seconds(2.0)
	var delays = await film(1.0, _delay_of.bind(box))
	delays.sort()
	expect_near(delays[30], 0.1, SLACK + wire.jitter, "median delay")


func test_the_delay_may_be_changed_in_flight():
	wire.calm()
	var box = await _launch(0.1)
	await seconds(1.0)
	box.manipulation.interpolation_delay = 0.3
	await seconds(1.5)
	expect_near(_delay_of(box), 0.3, SLACK)


func test_a_long_delay_still_ends_at_the_resting_pose():
	var box = await _launch(1.0)
	await seconds(1.5)
	server(box).linear_velocity = Vector3.ZERO
	var places = await film(2.0, func(): return box.position)
	expect_figure("longest step in ticks", longest_step(places) / SPEED / TICK, 2.0)
	expect_agreed(box)


func test_the_adaptive_delay_rises_with_the_link_and_sinks_over_seconds():
	wire.calm()
	var box = await _launch()
	await seconds(4.0)
	var calm = _delay_of(box)
	expect_near(calm, 0.065, 0.015 + SLACK, "delay on a calm link")
	Stage.apply(wire, {jitter = 0.1, loss = 0.2})
	await seconds(2.0)
	var rough = _delay_of(box)
	expect_figure_over("rise in seconds", rough - calm, 0.05)
	wire.calm()
	await seconds(0.3)
	expect_more(_delay_of(box), calm + 0.03, "delay just after")
	var steps = steps_of(await film(10.0, func(): return box.position.x))
	expect_figure("fastest frame while it sinks", steps.max() / SPEED / TICK, 1.25)
	expect_near(_delay_of(box), calm, 0.03, "delay in the end")


func test_the_adaptive_delay_stays_under_a_quarter_of_a_second():
	var box = await _launch()
	await seconds(1.0)
	wire.black_out(1.0)
	await seconds(1.5)
	wire.calm()
	await seconds(0.5)
	expect_figure("delay after a blackout", _delay_of(box), 0.25 + SLACK)


func test_a_flying_item_moves_evenly():
	var box = await _launch()
	await seconds(2.0)
	_expect_even(steps_of(await film(8.0, func(): return box.position.x)), SPEED)


func test_another_players_hand_moves_evenly():
	var rival = await add_rival(RoughWire.new())
	var seen = stage.copy(rival, stage.local)
	var raise = func(_time): rival.position.y += 0.3 * TICK
	await during(2.0, raise)
	_expect_even(steps_of(await film(8.0, func(): return seen.position.y, raise)), 0.3)


func test_one_players_bad_link_does_not_delay_anothers_hand():
	wire.calm()
	var hands = [await add_rival(Wire.new(0.05, 0.0)), await add_rival(Wire.new(0.05, 0.1, 0.2))]
	var raise = func(_time):
		for each in hands:
			each.position.y += 0.3 * TICK
	await during(4.0, raise)
	var delays = hands.map(
		func(each): return (each.position.y - stage.copy(each, stage.local).position.y) / 0.3
	)
	expect_figure("the good hand's delay", delays[0] - 0.05 - wire.lag, 0.08 + 2.0 * SLACK)
	expect_figure_over("the bad hand's extra delay", delays[1] - delays[0], 0.05)


func _launch(delay = -1.0, offset = Vector3.ZERO):
	var box = await add_box(START + offset, {}, {"manipulation.interpolation_delay": delay})
	server(box).linear_velocity = Vector3(SPEED, 0, 0)
	return box


## Seconds behind the server, beyond the lag of the wire.
func _delay_of(box):
	return (server(box).position.x - box.position.x) / SPEED - wire.lag


func _expect_even(steps, speed):
	var paces = steps.map(func(step): return step / speed / TICK)
	var uneven = paces.filter(func(pace): return absf(pace - 1.0) > 0.5)
	expect_figure_over("slowest frame, as a share of the speed", paces.min(), -0.01)
	expect_figure("uneven frames in percent", 100.0 * uneven.size() / paces.size(), 3.0)
