extends "input_case.gd"
## The wheel and the mouse, on handles with mass and on an item that several players carry.

const PROFILES := "res://addons/interaction_system/profiles/%s.tres"


func before_each():
	await super()
	if mode == "client":
		Stage.apply(stage.local.wire, {lag = 0.075, jitter = 0.03, loss = 0.05})


func test_a_drawer_with_mass_follows_the_wheel():
	var drawer = await hold_crate(AHEAD, _stock("drawer", 5.0))
	await _scroll(-3)
	await _expect_travel(drawer, 0.3)
	await _scroll(5)
	await _expect_travel(drawer, 0.0)
	await _scroll(-1)
	await _expect_travel(drawer, 0.1)


func test_a_door_with_mass_follows_the_wheel_and_the_mouse():
	var settings = _stock("door", 20.0).merged({size = Vector3(0.9, 2, 0.05)})
	var door = await add_crate(AHEAD + Vector3.LEFT * 0.7, settings)
	configure(door.get_node("Shape"), {position = Vector3.RIGHT * 0.45})
	await frames(4)
	await _take(door, AHEAD)
	await _scroll(3)
	await _expect_travel(door, PI / 4)
	await _scroll(-2)
	await _expect_travel(door, PI / 12)
	await _drag(Vector2.UP * 100)
	await seconds(0.5)
	expect_more(server(door).manipulation.get_handle_value(), PI / 6)


func test_the_second_carrier_pushes_and_turns_a_shared_item():
	var crate = await _share(false)
	await _expect_push(crate)


func test_the_first_carrier_pushes_and_turns_a_shared_item():
	var crate = await _share(true)
	await _expect_push(crate)


func _share(is_first):
	var crate = await add_crate(AHEAD, _stock("heavy_object", 20.0))
	var other = await add_rival()
	for carrier in [hand, other] if is_first else [other, hand]:
		expect_answer(await grab(crate, carrier), ACCEPTED)
	return crate


## The other carrier holds on, so the item goes about half as far.
func _expect_push(crate):
	await _scroll(4)
	await seconds(0.5)
	expect_more(AHEAD.z - server(crate).position.z, 0.1, "the push")
	var before = server(crate).basis
	await _drag(Vector2.LEFT * 150)
	await seconds(0.5)
	expect_more(absf((before.inverse() * server(crate).basis).get_euler().y), 0.2, "the turn")


func _stock(profile, mass):
	return {"manipulation.profile": load(PROFILES % profile), "mass": mass}


func _expect_travel(handle, travel):
	await seconds(0.5)
	expect_near(server(handle).manipulation.get_handle_value(), travel, 0.01, "travel")
