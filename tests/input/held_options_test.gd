extends "tool_case.gd"
## A held item's options, each on its own key or button.

const FIRE := {text = "Fire", repeat_while_down = true, cooldown = 0.1, predict_use = true}
const CHARGE := {text = "Charge", holder_action = Tools.RELOAD, use_time = 0.3}


func test_each_option_has_its_own_button():
	var item = await _hold_gadget({text = "Alt", holder_action = Tools.RELOAD}, {text = "Main"})
	var uses = watch(server(item).interactable.interacted)
	await _tap(click)
	await _tap(_key(KEY_R))
	await _tap(_pad_button(JOY_BUTTON_Y))
	expect_eq(Tools.ids(uses), ["Main", "Alt", "Alt"])


func test_options_that_share_a_button_take_turns():
	var on = {
		text = "On", holder_action = Tools.RELOAD, required_state = &"off", next_state = &"on"
	}
	var off = on.merged({text = "Off", required_state = &"on", next_state = &"off"}, true)
	var item = await _hold_gadget(on, off)
	server(item).interactable.state = &"on"
	await settle()
	var uses = watch(server(item).interactable.interacted)
	for press in 3:
		await _tap(_key(KEY_R))
	expect_eq(Tools.ids(uses), ["Off", "On", "Off"])


func test_a_hold_ends_with_its_own_button_only():
	var item = await _hold_gadget(FIRE, CHARGE)
	var uses = watch(server(item).interactable.interacted)
	await _tap(_key(KEY_R))
	expect_eq(answers.all("reason"), [InteractionSystem.REJECT_CANCELLED])
	_feed(click, {pressed = true})
	await frames(2)
	_feed(_key(KEY_R), {pressed = true})
	await frames(2)
	_feed(click, {pressed = false})
	await seconds(0.4)
	await settle()
	expect_eq(Tools.ids(uses), ["Fire", "Charge"])


func test_a_button_that_is_still_down_repeats_again_after_a_reload():
	var pistol = await _take_tool(Tools.PISTOL)
	var uses = watch(Tools.usable(server(pistol)).interacted)
	_feed(click, {pressed = true})
	await seconds(0.3)
	await _tap(_key(KEY_R))
	await seconds(1.0)
	await _send(click, {pressed = false})
	var ids = Tools.ids(uses)
	expect_eq([ids.count(&"reload"), ids[0], ids[-1]], [1, "fire", "fire"])
	expect_more(ids.size() - ids.find(&"reload"), 4, "shots after the reload")
	expect(false not in answers.all("accepted"), "no refusal in %s" % [answers.all("reason")])
	await seconds(0.3)
	expect_eq(uses.count, ids.size(), "uses after the button came up")


func test_a_later_button_stops_a_spray():
	var item = await _hold_gadget(Tools.spray(), {text = "Shake", holder_action = Tools.RELOAD})
	var uses = watch(server(item).interactable.interacted)
	await _send(click, {pressed = true})
	await _tap(_key(KEY_R))
	expect_eq(Tools.ids(uses), ["Spray", "Shake"], "uses, with %s" % [answers.all("reason")])
	expect_eq(server(hand).get_use_phase(), InteractionSystem.PHASE_NONE, "phase")


func test_it_fires_in_the_frame_of_an_equip():
	var first = await add_gadget(ASIDE, Tools.for_holder([{text = "Wave"}]))
	var gun = await add_gadget(IN_VIEW, Tools.for_holder([FIRE]))
	await _pack(first, gun)
	await ask(hand.request_equip.bind(0))
	var waves = watch(server(first).interactable.interacted)
	var shots = watch(server(gun).interactable.interacted)
	hand.request_equip(1)
	await _tap(click)
	expect_eq([waves.count, shots.count], [0, 1], "waves and shots")


func test_a_spray_can_follows_the_analogue_trigger():
	var can = await _hold_gadget(Tools.spray())
	_tilt(JOY_AXIS_TRIGGER_RIGHT, 0.75)
	await settle()
	for copy in copies(hand):
		expect_near(copy.get_use_amount(), 0.5, 0.005, "half the travel past the dead zone")
	_tilt(JOY_AXIS_TRIGGER_RIGHT, 1.0)
	await settle()
	expect_eq(server(hand).get_use_amount(), 1.0, "the amount")
	_tilt(JOY_AXIS_TRIGGER_RIGHT, 0.0)
	await settle()
	expect_eq(answers.all("reason"), [ACCEPTED])
	expect_more(server(can).interactable.get_shared_value(&"paint"), 3.0, "paint")
	expect_eq(can.interactable.shared_values, server(can).interactable.shared_values)
	for copy in copies(hand):
		expect_eq(
			[copy.get_use_amount(), copy.get_use_phase()], [0.0, InteractionSystem.PHASE_NONE]
		)


func test_losing_the_window_stops_the_fire():
	var item = await _hold_gadget(FIRE)
	var uses = watch(server(item).interactable.interacted)
	_feed(click, {pressed = true})
	await frames(2)
	expect_eq(hand.get_use_amount(), 1.0, "the amount of a click")
	input.notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	await seconds(0.3)
	await settle()
	expect_eq([uses.count, hand.get_use_amount()], [1, 0.0], "shots and amount")


func test_hold_to_carry_reaches_the_options():
	input.hold_to_carry = true
	var pistol = await add(Tools.muted.bind(Tools.PISTOL), IN_VIEW)
	var uses = watch(Tools.usable(server(pistol)).interacted)
	await _send(_key(KEY_E), {pressed = true})
	await _tap(click)
	await _tap(_key(KEY_R))
	expect_eq(Tools.ids(uses), ["fire", "reload"])
	await _send(_key(KEY_E), {pressed = false})
	expect_empty()


func test_the_use_key_drops_a_tool_that_is_in_use():
	await _hold_gadget(Tools.spray())
	await _send(click, {pressed = true})
	await _tap(_key(KEY_E))
	expect_empty()
	expect_eq(server(hand).get_use_phase(), InteractionSystem.PHASE_NONE, "phase")


func test_use_while_holding_opens_a_door_with_a_tool_in_hand():
	configure(hand, {use_while_holding = true})
	var item = await _hold_gadget(FIRE)
	var door = await add_door(IN_VIEW)
	var uses = watch(server(door).interactable.interacted)
	await _tap(_key(KEY_E))
	expect_eq(uses.count, 1, "uses of the door")
	expect_held(item)


func test_an_unknown_action_gives_one_error():
	expect_error('"Zoom"', '"scope"', "Input Map")
	var item = await _hold_gadget({text = "Zoom", holder_action = &"scope"}, {text = "Main"})
	var uses = watch(server(item).interactable.interacted)
	await _tap(_key(KEY_R))
	await _tap(click)
	expect_eq(Tools.ids(uses), ["Main"])
