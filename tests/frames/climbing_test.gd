extends "res://climbing/climbing_case.gd"
## A headset draws more frames than physics has ticks, and the hand must stay on its hold in each.


func test_the_hand_stays_on_its_hold_in_every_frame():
	await add_climbing_wall()
	await take_hold(right)
	var hold = hand.global_position
	var worst = {off = 0.0}
	var note = func(): worst.off = maxf(worst.off, gap(hand.global_position, hold))
	await reach(right, grip_of(right, LOW), 0.25, note)
	expect_figure("off its hold, m", worst.off, 0.001)
	right.set_input(&"grip", 0.0)
	await reach(right, grip_of(right, LOW - 0.2), 0.1)
	expect_near(endings.last("velocity"), Vector3.UP * 2.0, 0.1, "the fling")
