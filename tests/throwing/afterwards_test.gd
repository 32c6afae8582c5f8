extends GripCase
## What becomes of an item once the last hand has let go.

const TIMED := {
	post_throw_behavior = ManipulationProfile.POST_THROW_DISABLE_AFTER_DELAY,
	physics_disable_delay = 1.0,
}


func test_by_default_it_falls_asleep_and_can_be_knocked_on():
	var item = await hold_item(AHEAD, {physics_disable_delay = 0.1})
	configure(item, {gravity_scale = 1.0})
	await throw(Vector3.FORWARD)
	await until(func(): return server(item).sleeping, 5.0)
	expect_free(item)
	server(item).apply_central_impulse(Vector3(0, 4, 0))
	await settle()
	expect_more(item.position.y, 0.3, "height")


func test_its_physics_can_end_after_a_delay():
	var item = await hold_item(AHEAD, TIMED)
	hand.request_release(Vector3.FORWARD)
	expect_near(await until(func(): return not server(item).freeze), 0.0, 0.1, "time to release")
	expect_near(await until(func(): return server(item).freeze), 1.0, 0.05, "time of flight")
	await join_late()
	expect_posed(item, AHEAD + Vector3.FORWARD, 0.05)
	expect_posed(item, pose_of(server(item)))


func test_the_delay_also_ends_for_an_item_that_sleeps():
	var item = await hold_item(AHEAD, TIMED)
	await drop()
	server(item).sleeping = true
	expect_less(await until(func(): return server(item).freeze), 1.0, "time to freeze")


func test_catching_it_calls_the_delay_off():
	var item = await hold_item(AHEAD, TIMED.merged({movement = PHYSICS}))
	await drop()
	expect_answer(await grab(item), ACCEPTED)
	await seconds(1.0)
	await glide({pawn: Vector3.RIGHT})
	expect_posed(item, AHEAD + Vector3.RIGHT, 0.02)
	await drop()
	expect_free(item)


func test_a_reset_calls_the_delay_off():
	var item = await hold_item(AHEAD, TIMED)
	await throw(Vector3.FORWARD)
	server(item).manipulation.reset_manipulation()
	await seconds(1.2)
	expect_free(item)
