extends "hands_case.gd"
## Knobs, joysticks, slides, pumps and keys.

const KNOB := {
	constraint = ManipulationProfile.CONSTRAINT_ROTARY,
	rotary_input = ManipulationProfile.ROTARY_TWIST,
	constraint_axis = Vector3.BACK,
	maximum_hands = 1,
}
const STICK := {
	constraint = ManipulationProfile.CONSTRAINT_JOYSTICK,
	constraint_axis = Vector3.UP,
	maximum_angle = 0.5,
	maximum_hands = 1,
}
const DEGREE := PI / 180.0


func test_the_wrist_turns_a_knob_and_going_round_it_does_not():
	var knob = place_box(AnimatableBody3D, AT, Vector3.ONE * 0.05, KNOB)
	var place = AT + Vector3(0.01, 0, 0.06)
	await squeeze_at(right, place)
	await glide(right, AT + Vector3(0, 0.04, 0.06))
	expect_near(knob.manipulation.get_handle_value(), 0.0, 0.0001, "travel from going round")
	await glide(
		right, Transform3D(Basis(Vector3.BACK, 2.0) * Basis(Vector3.RIGHT, 0.4), place), 0.4
	)
	expect_near(knob.manipulation.get_handle_value(), 2.0, DEGREE, "the holder's, at once")
	await settle()
	for copy in copies(knob):
		expect_figure("off, rad", absf(copy.manipulation.get_handle_value() - 2.0), DEGREE)


func test_a_joystick_follows_the_hand_to_its_limit_on_every_peer_and_centres():
	var stick = _place_stick(STICK.merged({return_speed = 4.0}))
	var changes = watch(server(stick).manipulation.stick_changed)
	if mode == "client":
		await add_client(roughen(Wire.new()))
	var top = stick.position + Vector3.UP * 0.2
	await squeeze_at(right, top + Vector3.RIGHT * 0.03)
	for wanted in [Vector2(0.5, 0), Vector2(-0.3, 0.6), Vector2(0, -1.6)]:
		var lean = Basis(Vector3(-wanted.y, 0, -wanted.x).normalized(), wanted.length() * 0.5)
		await glide(right, stick.position + lean * Vector3.UP * 0.2 + Vector3.RIGHT * 0.03)
		var limited = wanted.limit_length(1.0)
		expect_less(stick.manipulation.get_stick_value().distance_to(limited), 0.005, "at once")
		await settle()
		for copy in copies(stick):
			expect_figure(
				"off, rad", copy.manipulation.get_stick_value().distance_to(limited) * 0.5, DEGREE
			)
			expect_near(
				copy.global_basis.y.angle_to(Vector3.UP), limited.length() * 0.5, 0.002, "tilt"
			)
		expect_less(changes.last("value").distance_to(limited), 0.005, "the last signal's error")
	await open(right)
	await settle()
	for copy in copies(stick):
		expect_eq(copy.manipulation.get_stick_value(), Vector2.ZERO, "value once let go")
	expect_eq(changes.last("value"), Vector2.ZERO, "the last signal")


func test_a_joysticks_value_is_set_saved_copied_and_shown_to_a_late_joiner():
	var stick = _place_stick(STICK)
	await frames(3)
	var part = server(stick).manipulation
	part.set_stick_value(Vector2(-0.6, 0.3))
	await frames(2)
	var tilted = server(stick).global_transform
	var saved = save()
	var twin = server(stick).duplicate()
	twin.name = "Twin"
	part.set_stick_value(Vector2(3, 4))
	expect_less(
		part.get_stick_value().distance_to(Vector2(0.6, 0.8)), 0.001, "a long value's error"
	)
	restore(saved)
	await join_late()
	expect_everywhere_at(stick, tilted)
	stage.server.level.add_child(twin)
	await frames(3)
	expect_less(
		twin.manipulation.get_stick_value().distance_to(Vector2(-0.6, 0.3)), 0.001, "a copy's error"
	)
	expect_error("set_stick_value()", "finite")
	part.set_stick_value(Vector2(NAN, 0))
	expect_error("set_stick_value()", "CONSTRAINT_JOYSTICK")
	server(place_item(LEFT, Vector3.ONE * 0.1, {})).manipulation.set_stick_value(Vector2.ONE)


func test_hands_that_move_together_do_not_rack_a_slide():
	for movement in [ManipulationProfile.MOVEMENT_DIRECT, ManipulationProfile.MOVEMENT_PHYSICS]:
		var parts = await add_pistol(AT, {movement = movement})
		var slide = parts[1]
		var over = AT + Vector3(-0.03, 0.1, -0.1)
		await squeeze_at(right, AT)
		await glide(left, over)
		var travel = 0.0
		for frame in 110:
			var sway = Transform3D(
				Basis(Vector3.UP, 0.3 * sin(frame * TAU / 70)),
				AT + Vector3.FORWARD * 0.1 * sin(frame * TAU / 55)
			)
			put(right, sway)
			put(left, sway.translated_local(over - AT))
			left.set_input(&"grip", float(frame >= 5))
			right.set_input(&"trigger", float(frame % 20 > 10))
			await frames()
			for copy in copies(slide):
				travel = maxf(travel, copy.manipulation.get_handle_value())
		expect_held(slide, player.left_hand)
		expect_figure("false travel, m", travel, 0.002)
		await glide(left, palm_of(left).translated(palm_of(right).basis.z * 0.04))
		await settle()
		expect_near(server(slide).manipulation.get_handle_value(), 0.04, 0.001, "a real pull")
		for tracker in [left, right]:
			tracker.set_input(&"grip", 0.0)
		await settle()
		for part in [parts[2], parts[0]]:
			stage.call_on(part, func(copy): copy.free())


func test_a_pump_steers_the_gun_and_slides_along_it():
	var gun = place_item(AT, Vector3(0.04, 0.06, 0.5), ALIGNED, [{radius = 0.1}])
	var slides = SLIDES.merged({maximum_distance = 0.1, return_speed = 1.0})
	var pump = place_box(
		AnimatableBody3D, Vector3(0, -0.05, -0.4), Vector3(0.06, 0.05, 0.15), slides, gun
	)
	var point = place_node(GripPoint, pump, {allow_first_hand = false, radius = 0.1})
	stage.call_on(point, func(copy): copy.drives_handle = copy.get_parent().manipulation)
	var slams = watch(server(pump).manipulation.limit_reached)
	var stock = gun.position
	await squeeze_at(right, stock)
	await squeeze_at(left, pump.global_position)
	expect_eq(gun.manipulation.get_hands(), [hand, player.left_hand], "hands on the gun")
	var aimed = Transform3D(Basis(Vector3.UP, 0.5), stock)
	for travel in [0.0, 0.06, 0.1]:
		await glide(left, aimed * Vector3(0, -0.05, -0.4 + travel), 0.25)
		expect_near(pump.manipulation.get_handle_value(), travel, 0.001, "the holder's, at once")
		await settle()
		for copy in copies(pump):
			expect_figure(
				"travel off, m", absf(copy.manipulation.get_handle_value() - travel), 0.001
			)
			expect_figure(
				"aim off, rad", copy.get_parent().global_basis.z.angle_to(aimed.basis.z), DEGREE
			)
		expect_near(player.left_hand.get_palm_on_item().origin, pump.global_position, 0.002, "palm")
	await glide(left, aimed * Vector3(0, -0.05, -0.28))
	await open(left)
	await settle()
	expect_eq(slams.all("at_maximum").slice(-2), [true, false], "ends reached")
	expect_eq(pump.manipulation.get_handle_value(), 0.0, "travel once let go")


func test_a_key_is_taken_out_of_the_hand_and_turns_its_lock():
	var lock = place_box(AnimatableBody3D, AT, Vector3.ONE * 0.04, KNOB)
	var settings = {position = Vector3.BACK * 0.06, required_group = &"", capture_radius = 0.04}
	var dock = place_node(Dock, lock, settings.merged({capture_while_held = true}))
	var key = place_item(RIGHT, Vector3(0.01, 0.03, 0.07), {})
	var seat = dock.global_position
	await squeeze_at(right, RIGHT)
	await glide(right, seat)
	await settle()
	await settle()
	expect_eq(dock.get_occupant(), key, "occupant")
	expect_empty()
	await open(right)

	server(dock).locked = true
	await settle()
	await squeeze_at(right, seat + Vector3.BACK * 0.12)
	expect_held(lock)
	await glide(right, palm_of(right).rotated_local(Vector3.BACK, 1.0))
	await open(right)
	expect_everywhere_at(key, Transform3D(Basis(Vector3.BACK, 1.0), seat), DEGREE)

	server(dock).locked = false
	await settle()
	await squeeze_at(right, palm_of(right))
	await glide(right, palm_of(right).origin + Vector3.BACK * 0.02)
	await settle()
	expect_held(key)
	await glide(right, palm_of(right).origin + Vector3.BACK * 0.1)
	await settle()
	await glide(right, palm_of(right).origin + Vector3.FORWARD * 0.12)
	await settle()
	expect_eq(dock.get_occupant(), key, "occupant once it has been brought back")


func _place_stick(profile: Dictionary) -> Prop:
	var stick = place_box(
		AnimatableBody3D, Vector3(0.2, 0.8, -0.5), Vector3(0.03, 0.22, 0.03), profile
	)
	configure(stick.get_node("Shape"), {position = Vector3.UP * 0.11})
	return stick
