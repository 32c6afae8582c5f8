extends HandleCase
## A wheel is true to 0.1 degrees and a drawer to 1 mm, on every peer, wherever they are mounted.


func variants():
	return (
		combine({mode = ["offline"], mount = MOUNTS})
		+ combine({mode = ["client"], mount = ["moving", "far"]})
	)


func test_a_wheel_makes_two_turns_with_regrips():
	var wheel = await hold_wheel({maximum_angle = 3.0 * TAU})
	var worst = 0.0
	for stroke in 3:
		await swing(240.0)
		expect_answer(await drop(palm), ACCEPTED)
		worst = maxf(worst, angle_error(wheel, 240.0 * (stroke + 1)))
		palm.position = on_base(RIM.rotated(WHEEL_AXIS, stroke))
		expect_answer(await grab(wheel, palm), ACCEPTED)
	await join_late()
	worst = maxf(worst, angle_error(wheel, 720.0))
	expect_figure("wheel error in degrees", rad_to_deg(worst), 0.1)
	for copy in copies(wheel):
		expect_near(copy.position, Vector3.ZERO, DISTANCE_TOLERANCE, "the hub")


func test_a_drawer_travels_in_world_metres_with_regrips():
	var drawer = await hold_drawer()
	var travel = 0.0
	var worst = 0.0
	for stroke in [0.27, -0.2]:
		travel += stroke
		await pull(stroke)
		expect_answer(await drop(palm), ACCEPTED)
		worst = maxf(worst, distance_error(drawer, travel))
		palm.position = on_base(KNOB + Vector3(stroke / 4.0, 0, travel))
		expect_answer(await grab(drawer, palm), ACCEPTED)
	await join_late()
	worst = maxf(worst, distance_error(drawer, travel))
	expect_figure("drawer error in mm", worst * 1000.0, 1.0)
