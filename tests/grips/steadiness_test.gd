extends GripCase
## An item never jumps or flips, whatever two hands do and wherever it is mounted.

var pivot: String
var bar: Prop


func variants():
	return [
		{mode = "offline", mount = "tilted", pivot = "primary"},
		{mode = "offline", mount = "swaying", pivot = "midpoint"},
		{mode = "client", mount = "far", pivot = "midpoint"},
		{mode = "client", mount = "riding", pivot = "primary"},
	]


func before_each():
	await super()
	await add_hands()
	var profile = {two_hand_pivot = ManipulationProfile.PIVOT_PRIMARY, simulate_on_release = false}
	if pivot == "midpoint":
		profile.two_hand_pivot = ManipulationProfile.PIVOT_MIDPOINT
	bar = await hold_item(MIDDLE, profile, {size = BAR, freeze = true}, left)


func test_it_stays_still_as_hands_join_and_leave():
	right.rotation = Vector3(1.0, -0.5, 2.0)
	await _expect_no_jump(right.request_grab_target.bind(bar), [left, right])
	left.rotation.x = 0.4
	await glide({right: MIDDLE + Vector3(0.15, 0.2, -0.1)})
	await _expect_no_jump(left.request_release, [right])
	await _expect_no_jump(left.request_grab_target.bind(bar), [right, left])
	await glide({left: MIDDLE + Vector3(-0.3, 0.1, 0.1)})
	await _expect_no_jump(left.request_release, [right])


func test_it_does_not_flip_when_the_hands_cross():
	expect_answer(await grab(bar, right), ACCEPTED)
	var worst = 0.0
	for miss in [0.0, 0.09]:
		var start = Vector3(signf(right.position.x - left.position.x) * 0.2, miss, 0)
		await glide({right: left.position + start}, 0.1)
		var cross = func(): right.position.x -= signf(start.x) * 0.01
		worst = maxf(worst, await _largest_turn(40, cross))
	expect_figure("hands cross, degrees a frame", worst, 15.0)
	await settle()
	expect_posed(bar, pose_of(server(bar)), 0.005)


func test_it_does_not_spin_when_the_hands_coincide():
	expect_answer(await grab(bar, right), ACCEPTED)
	await glide({left: MIDDLE, right: MIDDLE})
	var start = pose_of(bar)
	var tremble = func():
		left.position = MIDDLE + noise()
		right.position = MIDDLE + noise()
	expect_figure("hands coincide, degrees a frame", await _largest_turn(40, tremble), 1.0)
	expect_less(degrees_between(pose_of(bar), start), 1.0, "drift in degrees")


func _expect_no_jump(request, hands):
	var bars = copies(bar)
	var before = bars.map(pose_of)
	var distance = 0.0
	var angle = 0.0
	request.call()
	for frame in 18:
		await frames()
		for i in bars.size():
			distance = maxf(distance, millimetres_between(pose_of(bars[i]), before[i]))
			angle = maxf(angle, degrees_between(pose_of(bars[i]), before[i]))
	expect_hands(bar, hands)
	expect_figure("hand joins or leaves, mm", distance, 1.0)
	expect_figure("hand joins or leaves, degrees", angle, 0.1)


## The most that any machine's bar turns in one frame, with [param step] called before each.
func _largest_turn(frame_count, step):
	var bars = copies(bar)
	var largest = 0.0
	for frame in frame_count:
		var before = bars.map(pose_of)
		step.call()
		await frames()
		for i in bars.size():
			largest = maxf(largest, degrees_between(pose_of(bars[i]), before[i]))
	return largest
