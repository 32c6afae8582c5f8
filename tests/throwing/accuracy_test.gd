extends ThrowCase
## A throw leaves at the swing's peak velocity, at any sampling rate and on any mount.


func variants():
	return [
		{mode = "client", mount = "level", rate = 60},
		{mode = "offline", mount = "far", rate = 60},
		{mode = "offline", mount = "swaying", rate = 90},
		{mode = "offline", mount = "tilted", rate = 120},
	]


func before_each():
	await super()
	await add_ball()


func test_let_go_at_the_peak():
	await expect_true_throws(0.0)


func test_let_go_30_ms_late():
	await expect_true_throws(0.03)


func test_a_hand_that_has_stopped_puts_the_item_down():
	await expect_put_down(0.1)
