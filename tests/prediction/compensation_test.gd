extends RoughCase
## The bounds of lag compensation: how far back the server looks, and what it never overlooks.

const SPEED := 8.0


func before_each():
	wire.calm()
	await super()


func test_an_item_shown_half_a_second_late_can_be_caught():
	var box = await _await_flyby(0.45)
	expect_more(server(box).position.x, 3.5, "how far the server's has gone")
	expect_answer(await grab(box), ACCEPTED)
	expect_posed(box, AHEAD, SPEED * TICK)


func test_an_item_shown_over_a_second_late_cannot():
	var box = await _await_flyby(1.0)
	expect_answer(await grab(box), NOT_REACHABLE)
	expect_free(box)


func test_an_item_cannot_be_caught_where_it_was_shown_earlier():
	var box = await _await_flyby(0.1)
	await seconds(0.25)
	expect_answer(await grab(box), NOT_REACHABLE)


func test_an_item_cannot_be_caught_where_it_has_not_been_shown_yet():
	var box = await _launch(0.45)
	await until(func(): return server(box).position.x > -SPEED * (wire.lag + TICK))
	expect_answer(await grab(box), NOT_REACHABLE)


func test_a_wall_before_the_place_where_it_was_shown_blocks():
	var wall = await add_wall(Vector3(0, 1.5, -1))
	wall.free()
	var box = await _await_flyby(0.1)
	expect(hand.can_grab(box), "the client to see no wall")
	expect_answer(await grab(box), NOT_REACHABLE)
	expect_free(box)


func test_an_item_that_another_player_has_carried_off_since_is_claimed():
	var bot = await add_player(stage.server)
	var box = await add_box()
	bot.request_grab()
	await frames(2)
	bot.position.y += 1.0
	expect_answer(await grab(box), CLAIMED)
	expect_held(box, bot)
	expect_agreed(box)


func test_a_runners_request_that_is_held_up_for_400_ms_counts():
	expect_answer(await _grab_on_the_run(0.4), ACCEPTED)


func test_one_that_is_held_up_for_a_second_does_not():
	expect_answer(await _grab_on_the_run(1.0), NOT_REACHABLE)


func test_a_wall_blocks_a_request_that_was_held_up():
	var wall = await add_wall(Vector3(0, 1.5, -1))
	wall.free()
	expect_answer(await _grab_on_the_run(0.4), NOT_REACHABLE)


func _launch(delay):
	var start = AHEAD + Vector3(-SPEED, 0, 0)
	var box = await add_box(start, {}, {"manipulation.interpolation_delay": delay})
	server(box).linear_velocity = Vector3(SPEED, 0, 0)
	return box


## Returns an item in the frame in which the player sees it cross the line of sight.
func _await_flyby(delay):
	var box = await _launch(delay)
	await until(func(): return box.position.x > -0.09, 3.0)
	return box


func _grab_on_the_run(held_up):
	await use_synchronized_pawn(Vector3(-RUNNING_SPEED, 0, 0))
	var box = await add_box()
	var answers = watch(hand.action_completed)
	var run = func(_time): pawn.position.x += RUNNING_SPEED * TICK
	await during(1.0, run)
	wire.hold_up(wire.up, held_up)
	hand.request_grab_target(box)
	await during(held_up + 0.4, run)
	await settle()
	expect_agreed(box)
	return answers.last("reason")
