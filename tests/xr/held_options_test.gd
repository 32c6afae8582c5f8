extends "res://vr_player/player_case.gd"
## A held item's options, on the buttons of the ready-made VR player's controllers.

const Tools := preload("res://scenes/tools.gd")

var input: InteractionXRInput


func before_each():
	await super()
	input = hand.get_node("InteractionXRInput")
	if mode == "client":
		Stage.apply(stage.local.wire, Tools.ROUGH)


## Also waits for a reliable packet that is lost twice.
func settle():
	await super()
	if mode != "offline":
		await seconds(0.3)


func test_the_trigger_fires_and_b_reloads():
	var pistol = await _take(Tools.muted.bind(Tools.PISTOL))
	expect_near(pistol.global_transform, hand.get_grip_transform(), 0.001, "the pistol")
	var uses = watch(Tools.usable(server(pistol)).interacted)
	await _hold_down(&"trigger", 1.0, 0.98)
	expect_eq([uses.count, Tools.usable(pistol).get_shared_value(&"ammo")], [15, 15])
	await _hold_down(&"by_button", true)
	await seconds(0.8)
	expect_eq([uses.count, Tools.usable(pistol).get_shared_value(&"ammo")], [16, 30])


func test_a_trigger_that_is_still_down_fires_again_after_a_reload():
	var pistol = await _take(Tools.muted.bind(Tools.PISTOL))
	var uses = watch(Tools.usable(server(pistol)).interacted)
	right.set_input(&"trigger", 1.0)
	await seconds(0.3)
	await _hold_down(&"by_button", true)
	await seconds(1.0)
	await _set_input(&"trigger", 0.0)
	var ids = Tools.ids(uses)
	expect_eq([ids.count(&"reload"), ids[0], ids[-1]], [1, "fire", "fire"])
	await seconds(0.3)
	expect_eq(uses.count, ids.size(), "uses after the trigger came up")


func test_the_trigger_switches_the_flashlight():
	var flashlight = await _take(Tools.muted.bind(Tools.FLASHLIGHT))
	for is_lit in [true, false]:
		await _hold_down(&"trigger", 1.0)
		for copy in copies(flashlight):
			expect_eq(copy.get_node("Lamp").visible, is_lit, "light")


func test_a_spray_can_follows_the_trigger():
	var can = await _take(GADGET, Tools.for_holder([Tools.spray()]))
	await _set_input(&"trigger", 0.8)
	await _set_input(&"trigger", 0.4)
	for copy in copies(hand):
		expect_near(copy.get_use_amount(), 0.4, 0.005, "the amount")
		expect_eq(copy.get_use_phase(), InteractionSystem.PHASE_ACTING, "phase")
	await _set_input(&"trigger", 0.0)
	for copy in copies(hand):
		expect_eq(
			[copy.get_use_amount(), copy.get_use_phase()], [0.0, InteractionSystem.PHASE_NONE]
		)
	expect_more(can.interactable.get_shared_value(&"paint"), 2.0, "paint")


func test_a_hold_on_an_action_of_the_action_map():
	var charge = {text = "Charge", holder_action = &"ax_button", use_time = 0.3}
	var item = await _take(GADGET, Tools.for_holder([charge]))
	var uses = watch(server(item).interactable.interacted)
	await _hold_down(&"ax_button", true, 0.1)
	await _hold_down(&"trigger", 1.0, 0.4)
	expect_eq(uses.count, 0, "uses after a tap and the trigger")
	await _hold_down(&"ax_button", true, 0.4)
	expect_eq(uses.count, 1, "uses")


func test_lost_tracking_stops_the_fire_until_the_next_press():
	var fire = {text = "Fire", repeat_while_down = true, cooldown = 0.2}
	var alt = fire.merged({text = "Alt", holder_action = Tools.RELOAD}, true)
	var item = await _take(GADGET, Tools.for_holder([fire, alt]))
	var uses = watch(server(item).interactable.interacted)
	for button in [[&"trigger", 1.0, 0.0], [&"by_button", true, false]]:
		right.set_input(button[0], button[1])
		await frames(3)
		right.invalidate_pose(&"default")
		await frames(3)
		expect_eq(hand.get_use_amount(), 0.0, "the amount")
		move(right, RIGHT)
		await seconds(0.5)
		await _set_input(button[0], button[2])
	expect_eq(Tools.ids(uses), ["Fire", "Alt"])


func test_a_button_that_was_down_before_the_grab_does_nothing():
	right.set_input(&"grip_force", 0.9)
	input.holder_buttons = {&"crush": &"grip_force"}
	var item = await _take(GADGET, Tools.for_holder([{text = "Crush", holder_action = &"crush"}]))
	var uses = watch(server(item).interactable.interacted)
	await _set_input(&"grip_force", 0.95)
	expect_eq(uses.count, 0, "uses")
	await _set_input(&"grip_force", 0.1)
	await _set_input(&"grip_force", 0.9)
	expect_eq(uses.count, 1, "uses")


func test_an_unknown_action_gives_one_error():
	expect_error('"Zoom"', '"scope"', "holder_buttons")
	var item = await _take(GADGET, Tools.for_holder([{text = "Zoom", holder_action = &"scope"}]))
	await _set_input(&"grip", 0.0)
	await _set_input(&"grip", 1.0)
	expect_held(item)


func test_the_prompt_names_the_buttons():
	var in_world = {placement = InteractionPrompt.Placement.PLACEMENT_WORLD}
	var prompt = stage.place(func(): return InteractionPrompt.new(), hand, in_world)
	await _take(Tools.muted.bind(Tools.PISTOL))
	await _hold_down(&"trigger", 1.0)
	expect_eq(prompt.get_text(), "[Trigger] Fire\n[B] Reload\n[Grip] Release to let go")


func _take(source, settings = {}):
	var item = await add(source, hand.global_position, settings)
	await _set_input(&"grip", 1.0)
	expect_eq(hand.get_held_target(), item, "what is held")
	return item


func _hold_down(action, value, duration = 0.03):
	right.set_input(action, value)
	await seconds(duration)
	await _set_input(action, type_convert(0, typeof(value)))


func _set_input(action, value):
	right.set_input(action, value)
	await settle()
