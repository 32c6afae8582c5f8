extends RoughCase
## Within a second of everything resting, all machines agree on holders, states and poses.

## What befalls every wire while the players act: "nothing", "loss" of 30%, or a "blackout".
var spell: String
var wires := []
var hands := []


func variants():
	return [
		{mode = "client", movement = "physics", spell = "nothing"},
		{mode = "client", movement = "direct", spell = "loss"},
		{mode = "client", movement = "physics", spell = "blackout"},
	]


func before_each():
	await super()
	wires = [wire, RoughWire.new(), RoughWire.new()]
	hands = [hand, await add_rival(wires[1])]
	await add_client(wires[2])


func test_after_a_throw_a_carry_a_tumble_and_a_change_of_state():
	var rival = hands[1]
	var carried = await add_box()
	expect_answer(await grab(carried, rival), ACCEPTED)
	rival.position.y = 0.6
	var thrown = await hold_box(AHEAD + Vector3(0, 0, 0.5), {}, {angular_damp = 2.0})
	var pushed = place_item(Vector3(4, 1, 4), {}, {angular_damp = 2.0})
	var door = await add_door(Vector3(0, 1, 4))

	_begin_spell()
	for item in [thrown, pushed]:
		configure(item, {gravity_scale = 1.0})
	hand.request_release(Vector3(-2, 1, 0), Vector3(3, 1, 2))
	server(pushed).apply_impulse(Vector3(1, 1, 0), Vector3(0, 0.05, 0.05))
	server(door).interactable.state = &"open"
	await during(2.0, func(time): rival.rotation.z = 0.4 * time)
	await _end_spell([thrown, pushed, carried])
	expect_less(thrown.position.x, -0.5 if spell != "blackout" else 0.5, "the thrown item's x")
	expect_eq(
		rival.get_held_target() == null, spell == "blackout", "the rival's grip to have ended"
	)
	for copy in copies(door):
		expect_eq(copy.interactable.state, &"open", "state")


func test_after_a_scramble_for_one_item():
	var profile = {simulate_on_release = false, sharing = ManipulationProfile.SHARING_HAND_OVER}
	var box = await add_box(AHEAD, profile, {size = Vector3.ONE * 0.5})
	var answers = hands.map(func(each): return watch(each.action_completed))
	var asked = [0, 0]
	var act = func(time):
		var i = _random.randi_range(0, 15)
		if i < 2:
			hands[i].call("request_release" if hands[i].has_requested_grip() else "request_grab")
			asked[i] += 1
		for each in hands:
			each.position.y = 0.05 * sin(5.0 * time)
	await during(1.0, act)
	_begin_spell()
	await during(2.0, act)
	await _end_spell([box])
	expect_eq(answers.map(func(heard): return heard.count), asked, "answers")
	for each in hands:
		expect_eq(each.has_requested_grip(), server(each).get_held_target() != null, "its grip")


func _begin_spell():
	for each in wires:
		if spell == "loss":
			each.loss = 0.3
		elif spell == "blackout":
			each.black_out(2.0)


## Waits for a second in which none of the server's items moves, and compares the machines.
func _end_spell(items):
	for each in wires:
		each.loss = 0.05
	var bodies = items.map(server)
	var poses = bodies.map(pose_of)
	var rest = 0.0
	while rest < 1.0 - TICK / 2.0:
		await frames()
		rest += TICK
		if range(items.size()).any(func(i): return gap(pose_of(bodies[i]), poses[i]) > 0.0005):
			poses = bodies.map(pose_of)
			rest = 0.0
	for item in items:
		expect_agreed(item)
