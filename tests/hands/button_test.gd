extends "hands_case.gd"
## Push buttons: one on a console that faces the player, and one in the table.

## The middle of the upright button's face.
const FACE := Vector3(0.35, 1.2, -0.7)
## Palm first, as the fingers point up.
const SLAP := Basis(Vector3.RIGHT, PI / 2.0)
const PALM_RADIUS := 0.03

var cap: Prop
var button: InteractionPushButton
var presses: Recorder


func before_each():
	await super()
	place_box(StaticBody3D, FACE + Vector3.FORWARD * 0.12, Vector3(0.8, 0.5, 0.2))
	button = _place_button(Transform3D(Basis(), FACE))
	cap = button.get_parent()
	presses = watch(server(button).pressed)
	await frames(3)


func test_each_of_a_hundred_short_taps_counts_once():
	var releases = watch(server(button).released)
	var watcher = button
	if mode == "client":
		watcher = stage.copy(button, await add_client(roughen(Wire.new())))
	var seen = watch(watcher.down_changed)
	var own = watch(button.down_changed)
	var answers = watch(hand.action_completed)
	await _hover(0.05)
	for tap in 100:
		# In for two frames, and every other one deep into the console.
		_push_to(-0.06 if tap % 2 else -0.008)
		await frames(2)
		_push_to(0.04)
		await frames(2)
	await settle()
	expect_eq([presses.count, releases.count], [100, 100], "presses and releases on the server")
	expect_eq([own.count, seen.count], [200, 200], "changes for the presser and for a watcher")
	expect_eq(presses.last("presser"), server(hand), "presser")
	expect_eq(answers.count, 0, "answers that the game has to hear")


func test_the_presser_sees_it_at_once_and_it_stays_down_under_a_trembling_hand():
	var felt = watch(hand.press_felt)
	await _hover(0.05)
	_push_to(-0.003)
	await end_of_frame()
	expect_near(cap.position.z, FACE.z - 0.013, 0.0001, "the cap under the palm")
	expect(not button.is_down(), "it to be up at a third of its travel")
	await frames()
	_push_to(-0.006)
	await end_of_frame()
	expect(button.is_down(), "it to be down in the same frame")
	await frames()
	await during(0.8, func(time): _push_to(-0.005 + 0.002 * sin(time * 40.0)))
	expect_eq([presses.count, felt.count], [1, 1], "presses, and those felt")
	expect(copies(button).all(func(copy): return copy.is_down()), "it to be down on every peer")
	var twin = cap.duplicate()
	twin.name = "Twin"
	_push_to(0.05)
	await settle()
	expect_everywhere_at(cap, FACE + Vector3.FORWARD * 0.01, 0.00001)
	stage.local.level.add_child(twin)
	expect_near(twin.position, cap.position, 0.00001, "a copy that was made while it was down")


func test_a_hand_that_passes_beside_it_or_comes_from_behind_does_nothing():
	var changes = watch(button.down_changed)
	var ways = [
		[
			Vector3(0.06, 0, 0.1),
			Vector3(0.06, 0, -0.02),
			Vector3(0, 0, -0.02),
			Vector3(-0.1, 0, -0.02)
		],
		[Vector3(0, 0, -0.2), Vector3(0, 0, 0.15)],
		[Vector3(-0.2, 0, 0.035), Vector3(0.2, 0, 0.035)],
	]
	for way in ways:
		put(right, Transform3D(SLAP, FACE + Vector3.RIGHT * 0.5))
		await frames(2)
		await glide(right, FACE + way[0] + Vector3.RIGHT * 0.3, 0.05)
		for point in way:
			await glide(right, FACE + point)
	await settle()
	expect_eq([presses.count, changes.count], [0, 0], "presses and changes")


func test_a_fingertip_a_held_item_and_the_use_key_press_it():
	hand.get_node("InteractionXRInput").set_process_internal(false)
	hand.set_fingertip(Vector3(0.02, 0.03, -0.1))
	var touching = FACE - Vector3(0.02, 0.03, -0.1)
	for depth in [-0.05, 0.0, -0.05]:
		await glide(right, touching + Vector3.FORWARD * depth)
	hand.get_node("InteractionXRInput").set_process_internal(true)

	var stick = place_item(FACE + Vector3.BACK * 0.4, Vector3(0.02, 0.02, 0.6), {})
	await squeeze_at(right, FACE + Vector3.BACK * 0.65)
	for offset in [
		Vector3(0, 0, 0.54),
		Vector3(0, 0, 0.65),
		Vector3(0.2, 0, 0.65),
		Vector3(0.2, 0, 0.54),
		Vector3(-0.2, 0, 0.54),
		Vector3(-0.3, 0, 0.9)
	]:
		await glide(right, FACE + offset)
	await open(right)

	configure(pawn, {position = Vector3(FACE.x, FACE.y - EYES.y, 0.6)})
	configure(player, {position = Vector3(-3, 0, 0)})
	await settle()
	var changes = watch(button.down_changed)
	expect_eq(pawn.hand.get_options().map(func(option): return option.text), ["Press"], "options")
	expect_answer(await use(cap, pawn.hand), ACCEPTED)
	await settle()
	expect_eq(presses.all("presser"), [hand, stick, pawn.hand].map(server), "pressers")
	expect_eq(changes.all("down"), [true, false], "what the key's player saw")


func test_a_loose_item_weighs_a_plate_down_and_a_thrown_one_presses():
	var plate = _place_button(
		Transform3D(Basis(Vector3.LEFT, PI / 2.0), Vector3(-0.5, 0.8, -0.8)), 0.2
	)
	var crate = place_box(RigidBody3D, Vector3(-0.5, 1.0, -0.8), Vector3.ONE * 0.15, {})
	var changes = watch(plate.down_changed)
	var ball = place_item(FACE + Vector3.BACK * 0.5, Vector3.ONE * 0.05, {})
	await frames(3)
	server(ball).manipulation.set_free_simulation(true, Vector3.FORWARD * 6.0)
	await seconds(1.5)
	expect_eq(presses.all("presser"), [server(ball)], "what hit the upright button")
	expect_eq(changes.all("down"), [true], "changes under the crate")
	server(crate).queue_free()
	await settle()
	expect_eq(changes.all("down"), [true, false], "changes once that has gone")


func test_a_toggle_stays_down_and_is_saved():
	configure(button, {toggle = true})
	var changes = watch(button.down_changed)
	var up = save()
	await _hover(0.05)
	for tap in 3:
		for depth in [-0.01, 0.04]:
			_push_to(depth)
			await frames(3)
	await settle()
	expect_eq([changes.all("down"), presses.count], [[true, false, true], 2], "changes, presses")
	var down = save()
	restore(up)
	await settle()
	expect(not button.is_down(), "it to be up as saved")
	restore(down)
	await join_late()
	expect(copies(button).all(func(copy): return copy.is_down()), "it to be down on every peer")
	expect_everywhere_at(cap, FACE + Vector3.FORWARD * 0.02, 0.0001)
	server(button).set_down(false)
	await settle()
	expect(not button.is_down(), "it to be up once set so")


func test_it_is_not_left_down_and_obeys_its_interactable():
	var interactable = cap.get_node("InteractableNode")
	await _hover(0.05)
	_push_to(-0.01)
	await settle()
	right.invalidate_pose(&"default")
	await settle()
	expect(not server(button).is_down(), "it to come up when tracking is lost")
	server(interactable).enabled = false
	await _hover(0.05)
	await settle()
	_push_to(-0.01)
	await settle()
	expect_eq([presses.count, button.is_down()], [1, false], "presses, and down while disabled")
	server(interactable).enabled = true
	await _hover(0.05)
	_push_to(-0.01)
	await settle()
	server(hand).active = false
	await settle()
	expect_eq([presses.count, server(button).is_down()], [2, false], "the same with the hand off")


func test_a_refused_push_is_taken_back():
	var needs_key = InteractionGroupCondition.new()
	needs_key.group = &"keyholders"
	server(cap).get_node("InteractableNode").usable_conditions = [needs_key]
	var changes = watch(button.down_changed)
	await _hover(0.05)
	_push_to(-0.01)
	await settle()
	expect_eq([presses.count, changes.all("down")], [0, [true, false]], "presses and changes")


func test_it_works_on_a_fast_ship_and_is_deaf_to_the_ships_own_motion():
	var ship = place_box(AnimatableBody3D, Vector3(0, 5, 0), Vector3(12, 0.2, 20))
	configure(ship, {sync_to_physics = true})
	var config = SceneReplicationConfig.new()
	config.add_property(^".:transform")
	place_node(MultiplayerSynchronizer, ship, {replication_config = config})
	var aboard = place_node(
		InteractionPushButton,
		place_box(
			StaticBody3D, FACE + Vector3(0, 0.1, -0.01), Vector3(0.04, 0.04, 0.02), null, ship
		)
	)
	var counted = watch(server(aboard).pressed)
	await frames(3)
	player.teleport_to(Transform3D(Basis(), Vector3(0, 5.1, 0)))
	var speed = [0.0]
	var sail = func():
		speed[0] = minf(speed[0] + 0.25, 30.0)
		server(ship).transform = (
			server(ship)
			. transform
			. rotated_local(Vector3.UP, 0.002)
			. translated_local(Vector3.FORWARD * speed[0] * TICK)
		)
	await seconds(0.3)
	get_tree().physics_frame.connect(sail)
	await seconds(2.2)
	for tap in 10:
		for height in [0.03, -0.01]:
			var place = aboard.global_transform.translated_local(
				Vector3.BACK * (0.01 + PALM_RADIUS + height)
			)
			put(right, place * Transform3D(SLAP))
			await frames(3)
	await settle()
	get_tree().physics_frame.disconnect(sail)
	expect_eq(counted.count, 10, "presses")


func test_bad_use_is_reported():
	expect_error("set_down()", "toggle")
	server(button).set_down(true)
	expect_error("set_fingertip()", "Vector3")
	hand.set_fingertip("here")
	var item = place_item(LEFT, Vector3.ONE * 0.1, {})
	for copy in copies(item):
		expect_error("cannot be an item")
	place_node(InteractionPushButton, item)
	await frames(3)


func _place_button(face: Transform3D, width := 0.04) -> InteractionPushButton:
	var body = place_box(AnimatableBody3D, Vector3.ZERO, Vector3(width, width, 0.02))
	configure(body, {transform = face.translated_local(Vector3.FORWARD * 0.01)})
	return place_node(InteractionPushButton, body)


func _hover(height: float):
	_push_to(height)
	await frames(4)


## Puts the skin of the palm so far in front of the face.
func _push_to(height: float):
	put(right, Transform3D(SLAP, FACE + Vector3.BACK * (PALM_RADIUS + height)))
