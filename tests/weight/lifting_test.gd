extends GripCase
## A hand's force is what makes a physics item light or heavy, wherever it is mounted.

const ON_FLOOR := Vector3(0, 0.15, -0.9)
const BLOCK := Vector3(0.5, 0.3, 0.3)
const LIFT := Vector3(0, 0.5, 0)


func variants():
	return on_mounts(["tilted", "swaying"], ["far"])


func test_50_grams_are_steady():
	await _expect_steady(0.05)


func test_20_kilograms_are_steady():
	await _expect_steady(20.0)


func test_one_hand_cannot_lift_100_kilograms():
	var block = await _take_block(100.0)
	await glide({left: left.position + LIFT})
	await seconds(0.7)
	expect_figure("100 kg in one hand, rise in mm", 1000.0 * _rise_of(block), 10.0)
	expect_held(block, left)


func test_two_hands_lift_what_one_cannot():
	var block = await _take_block(60.0)
	await glide({left: left.position + LIFT})
	expect_figure("60 kg in one hand, rise in mm", 1000.0 * _rise_of(block), 10.0)
	await glide({left: left.position - LIFT})
	expect_answer(await grab(block, right), ACCEPTED)
	await glide({left: left.position + LIFT, right: right.position + LIFT})
	await seconds(1.0)
	expect_figure("60 kg in two hands, sag in mm", 1000.0 * absf(LIFT.y - _rise_of(block)), 20.0)
	await drop(right)
	await seconds(0.7)
	expect_less(_rise_of(block), 0.02, "height once a hand has let go")


func _expect_steady(mass):
	await add_hands()
	var item = await hold_item(left.position, {movement = PHYSICS}, {mass = mass}, left)
	configure(item, {gravity_scale = 1.0})
	left.rotation.z = 0.5
	await glide({left: left.position + Vector3(-0.2, 0.3, 0)})
	await seconds(0.5)
	var body = server(item)
	var sag = 0.0
	var jitter = 0.0
	for tick in 30:
		var before = pose_of(body)
		await frames()
		sag = maxf(sag, millimetres_between(pose_of(body), pose_of(left)))
		jitter = maxf(jitter, millimetres_between(pose_of(body), before))
	expect_figure("%s kg, distance from the hand in mm" % mass, sag, 10.0)
	expect_figure("%s kg, jitter in mm" % mass, jitter, 1.0)
	expect_posed(item, pose_of(left), 0.02)


func _take_block(mass):
	await add_hands(ON_FLOOR + Vector3(0, 0.17, 0), Vector3(0.1, 0, 0))
	var settings = {mass = mass, size = BLOCK, gravity_scale = 1.0}
	return await hold_item(ON_FLOOR, {movement = PHYSICS}, settings, left)


func _rise_of(block):
	return pose_of(server(block)).origin.y - ON_FLOOR.y
