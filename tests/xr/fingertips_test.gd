extends "xr_case.gd"
## What the input node tells its hand about the fingers.

## From the palm to where the test's thumb and index finger meet.
const PINCH := Vector3(0, 0.024, -0.11)


func variants():
	return [{mode = "client"}]


func after_each():
	XRServer.world_scale = 1.0
	super()


func test_a_pinch_takes_the_die_that_is_pinched_and_a_fist_the_one_in_the_palm():
	for size in [1.0, 4.0]:
		XRServer.world_scale = size
		controller.move(RIGHT_REST)
		var dice = []
		for place in [RIGHT_REST + PINCH, RIGHT_REST + Vector3(0, 0, -0.02)]:
			dice.append(await add_item(place * size, {}, {size = Vector3.ONE * 0.016 * size}))
		for gesture in [[0.0, 1.0, dice[0]], [1.0, 1.0, dice[1]]]:
			controller.show_fingers()
			await settle()
			controller.show_fingers(gesture[0], gesture[1])
			await settle()
			expect_held(gesture[2], right)
		controller.show_fingers()
		await settle()
