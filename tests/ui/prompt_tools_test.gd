extends "res://input/tool_case.gd"
## What the ready-made desktop player's prompt says about a held item's options.

const REST := "[E] Drop\n[F] Throw"
const FIRE := "[Left click] Fire\n"


func test_it_names_the_options_on_offer():
	var pistol = await _take_tool(Tools.PISTOL)
	expect_eq(prompt.get_text(), FIRE + REST)
	await _tap(click)
	expect_eq(prompt.get_text(), FIRE + "[R] Reload\n" + REST)
	Tools.usable(server(pistol)).set_shared_value(&"ammo", 0)
	await settle()
	await _tap(click)
	expect_eq(prompt.get_text(), "[R] Reload\n" + REST + "\nEmpty")
	await _tap(_key(KEY_R))
	expect_eq(prompt.get_text().get_slice("\n", 0), "Reload", "the running reload")


func test_a_toggle_is_named_by_its_predicted_state():
	await _take_tool(Tools.FLASHLIGHT)
	expect_eq(prompt.get_text(), "[Left click] Switch on\n" + REST)
	_feed(click, {pressed = true})
	await frames(4)
	expect_eq(prompt.get_text(), "[Left click] Switch off\n" + REST)


func test_firing_neither_flickers_nor_rebuilds_it():
	await _take_tool(Tools.PISTOL)
	await _send(click, {pressed = true})
	var seen = {}
	var contents = {}
	for frame in 60:
		await frames()
		seen[prompt.get_text()] = true
		contents[prompt._content] = true
	expect_eq(seen.keys(), [FIRE + "[R] Reload\n" + REST])
	expect_less(contents.size(), 4, "wordings in a second")


func test_clicking_faster_than_it_fires_shows_no_refusal():
	await _take_tool(Tools.PISTOL)
	await _tap(click)
	var seen = {}
	for frame in 60:
		_feed(click, {pressed = frame < 30 and frame % 2 == 0})
		await frames()
		seen[prompt.get_text()] = true
	expect_eq(seen.keys(), [FIRE + "[R] Reload\n" + REST])


func test_a_refusal_during_a_reload_goes_once_it_fires():
	var pistol = await _take_tool(Tools.PISTOL)
	await _tap(click)
	_feed(_key(KEY_R), {pressed = true})
	await seconds(0.3)
	_feed(click, {pressed = true})
	await until(func(): return Tools.usable(server(pistol)).get_shared_value(&"ammo") < 25)
	await settle()
	expect_eq(answers.last("accepted"), false, "the answer to the press")
	expect_eq(prompt.get_text(), FIRE + "[R] Reload\n" + REST)


func test_a_hold_has_a_ring():
	await _hold_gadget({text = "Charge", holder_action = Tools.RELOAD, use_time = 1.0})
	expect_eq(prompt.get_text(), "[R] Charge (Hold)\n" + REST)
	_feed(_key(KEY_R), {pressed = true})
	await seconds(0.5)
	var rings = _find_shown("Keys").filter(func(keys): return keys.progress >= 0.0)
	if expect_eq(rings.size(), 1, "rings"):
		expect_near(rings[0].progress, 0.5, 0.05, "progress")
	await _send(_key(KEY_R), {pressed = false})
	expect_eq(prompt.get_text(), "[R] Charge (Hold)\n" + REST)


func test_it_says_how_to_stop_a_spray():
	await _hold_gadget(Tools.spray())
	await _send(click, {pressed = true})
	expect_eq(prompt.get_text(), "[Left click] Release to stop\n" + REST)


func test_an_option_on_the_use_key_replaces_dropping():
	await _hold_gadget({text = "Read", holder_action = &"interaction_use"})
	expect_eq(prompt.get_text(), "[E] Read\n[F] Throw")


func test_hints_follow_a_predicted_equip():
	var pistol = await add(Tools.muted.bind(Tools.PISTOL), ASIDE)
	await _pack(pistol, await add(Tools.muted.bind(Tools.FLASHLIGHT), IN_VIEW))
	var texts = [FIRE + REST, "[Left click] Switch on\n" + REST, ""]
	for slot in 3:
		hand.request_equip(slot)
		await frames(2)
		expect_eq(prompt.get_text(), texts[slot], "slot %d" % slot)


func test_hints_keep_clear_of_a_tool():
	await _take_tool(Tools.PISTOL)
	await _tap(click)
	var hints = _find_shown("Hint*").filter(func(part): return part is PanelContainer)
	expect_eq(hints.size(), 4, "hints")
	for hint in hints:
		expect(Rect2(0, 0, 400, 648).encloses(hint.get_global_rect()), "a hint at the left")


func _find_shown(pattern):
	var is_shown = func(control): return control.is_visible_in_tree()
	return prompt.find_children(pattern, "Control", true, false).filter(is_shown)
