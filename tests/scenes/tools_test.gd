extends "res://input/tool_case.gd"
## The ready-made pistol and flashlight, in the ready-made desktop player's hand.


func test_the_pistol_fires_its_30_rounds_in_two_seconds_and_reloads():
	var pistol = await _take_tool(Tools.PISTOL)
	var shown = copies(pistol).map(func(copy): return watch(Tools.usable(copy).use_shown))
	var counter = pistol.get_node("Looks/Counter")
	_feed(click, {pressed = true})
	await frames(2)
	expect_eq([counter.text, pistol.get_node("Muzzle/Flash").visible], ["29", true], "at once")
	expect_near(await until(func(): return counter.text == "0", 3.0), 29.0 / 15.0, 0.05, "seconds")
	await _send(click, {pressed = false})
	for uses in shown:
		expect_eq(uses.count, 30, "shots shown")
	await _tap(click)
	expect_eq(hand.get_refusal_text(), "Empty")
	var seat = pistol.get_node("Looks/Handle/Magazine").position
	await _tap(_key(KEY_R))
	expect_less(pistol.get_node("Looks/Handle/Magazine").position.y, seat.y, "the magazine")
	await seconds(0.8)
	for copy in copies(pistol):
		expect_eq(copy.get_node("Looks/Handle/Magazine").position, seat, "the magazine")
		expect_eq(copy.get_node("Looks/Counter").text, "30", "rounds")
	await _tap(_key(KEY_R))
	expect_eq(hand.get_refusal_text(), "Full")


func test_the_flashlight_lights_at_the_click_and_runs_flat():
	var flashlight = await _take_tool(Tools.FLASHLIGHT)
	configure(flashlight.get_node("Lamp"), {battery_life = 2.5})
	_feed(click, {pressed = true})
	await frames(2)
	expect(flashlight.get_node("Lamp").visible, "light at once")
	await _send(click, {pressed = false})
	_expect_lit(flashlight, true)
	await _tap(click)
	_expect_lit(flashlight, false)
	var charge = Tools.usable(server(flashlight)).get_shared_value(&"battery")
	expect(charge > 0.5 and charge < 1.0, "some drain, not %s" % charge)
	expect_eq(Tools.usable(flashlight).get_shared_value(&"battery"), charge, "the player's charge")
	await _tap(click)
	await seconds(2.5)
	_expect_lit(flashlight, false)
	await _tap(click)
	expect_eq(hand.get_refusal_text(), "The battery is flat")
	_expect_lit(flashlight, false)


func test_a_lit_flashlight_runs_flat_after_the_player_has_gone_offline():
	var flashlight = await _take_tool(Tools.FLASHLIGHT)
	stage.local.hang_up()
	await settle()
	flashlight.get_node("Lamp").battery_life = 1.0
	Tools.usable(flashlight).state = &"on"
	await seconds(1.1)
	expect_eq(Tools.usable(flashlight).get_shared_value(&"battery"), 0.0, "the charge")


func test_a_tool_is_steady_at_the_lower_right_while_walking_and_turning():
	var pistol = await _take_tool(Tools.PISTOL)
	var spot = player.camera.unproject_position(pistol.global_position) / Vector2(get_window().size)
	expect(spot.x > 0.6 and spot.x < 0.9 and spot.y > 0.7 and spot.y < 0.95, "%s in view" % spot)
	_feed(_key(KEY_W), {pressed = true})
	var worst = 0.0
	for frame in 30:
		_move_mouse(Vector2(25, 4))
		await end_of_frame()
		var eyes = player.camera.get_global_transform_interpolated()
		var seen = eyes.affine_inverse() * pistol.get_global_transform_interpolated()
		worst = maxf(worst, gap(seen, Transform3D(Basis(), hand.equip_offset)))
		await frames()
	expect_more(player.position.length(), 1.0, "the walk")
	expect_more(absf(player.head.rotation.y), 1.0, "the turn")
	expect_less(worst, 0.001, "the drift on screen")


func _expect_lit(flashlight, is_lit):
	for copy in copies(flashlight):
		expect_eq(copy.get_node("Lamp").visible, is_lit, "light on %s" % copy.get_path())
