extends StrikeCase
## Strikes by a hand that is tracked on every drawn frame, or only on the ticks between them.


func variants():
	return combine({mode = ["offline", "client"], clock = ["frame", "tick"]})


func test_a_swing_reads_true():
	add_log()
	await worsen_the_link()
	await expect_true_chops(3)


func test_a_pivot_reads_true():
	add_log()
	await pivot()
	expect_one_strike(4.8)
