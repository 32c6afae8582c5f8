extends ThrowCase
## Throws by a hand that is tracked on every drawn frame, or only on the ticks between them.


func variants():
	return combine({mode = ["offline", "client"], clock = ["frame", "tick"]})


func before_each():
	await super()
	await add_ball()


func test_let_go_at_the_peak():
	await expect_true_throws(0.0)


func test_let_go_30_ms_late():
	await expect_true_throws(0.03)


func test_a_hand_that_has_stopped_puts_the_item_down():
	await expect_put_down(0.1)


func test_a_hand_that_is_still_gaining_speed_loses_little():
	expect_near(await pitch(punch, 0.2), Vector3(0, 0, -8), 0.4)
