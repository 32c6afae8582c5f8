extends "xr_case.gd"
## What each controller is asked to vibrate for.

const SETTING := "interaction_system/accessibility/haptic_strength"
const DRAWER := {
	constraint = ManipulationProfile.CONSTRAINT_LINEAR,
	constraint_axis = Vector3.UP,
	maximum_hands = 1,
}


func after_each():
	ProjectSettings.set_setting(SETTING, 1.0)
	super()


func test_focus_ticks_and_a_grab_thumps_and_carrying_is_quiet():
	await add_ball()
	var focus = _take_pulses()
	await squeeze()
	var taking = _take_pulses()
	if expect_eq([focus.size(), taking.size()], [1, 1], "pulses"):
		expect_more(taking[0], focus[0], "the grab's amplitude")
	await add_ball(RIGHT_REST + Vector3.UP * 0.2)
	await swing(Vector3.UP, 0.4)
	await settle()
	expect_eq(_take_pulses(), [], "pulses while carrying")
	expect_eq(_take_pulses(headset.left), [], "the other hand's pulses")


func test_the_setting_and_the_node_scale_every_pulse():
	ProjectSettings.set_setting(SETTING, 0.5)
	input.haptic_strength = 0.4
	input.pulse(0.5, 0.25)
	if expect_eq(controller.pulses.size(), 1, "pulses"):
		expect_eq(controller.pulses[0].action, "haptic", "action")
		expect_near(controller.pulses[0].duration, 0.25)
		expect_near(_take_pulses()[0], 0.1)
	ProjectSettings.set_setting(SETTING, 0.0)
	await hold_ball()
	ProjectSettings.set_setting(SETTING, 1.0)
	input.haptic_strength = 0.0
	input.pulse(1.0, 0.1)
	expect_eq(_take_pulses(), [], "pulses at no strength")


func test_each_detent_clicks_once_even_under_a_trembling_hand():
	await hold_ball(DRAWER.merged({detents = 4}))
	_take_pulses()
	await swing(Vector3.UP * 0.5, 0.2)
	for frame in 10:
		controller.move(RIGHT_REST + Vector3.UP * (0.1 + (0.002 if frame % 2 else -0.002)))
		await frames()
	await settle()
	expect_eq(_take_pulses().size(), 1, "clicks at the first stop")
	await swing(Vector3.UP * 0.7, 0.4)
	await settle()
	expect_eq(_take_pulses().size(), 2, "clicks to the end")
	await swing(Vector3.DOWN * 0.7, 0.6)
	await settle()
	expect_eq(_take_pulses().size(), 3, "clicks on the way back")


func test_a_handle_with_no_detents_clicks_only_at_its_ends():
	await hold_ball(DRAWER)
	_take_pulses()
	await swing(Vector3.UP, 0.25)
	await settle()
	expect_eq(_take_pulses().size(), 0, "clicks on the way")
	await swing(Vector3.UP, 0.1)
	await settle()
	expect_eq(_take_pulses().size(), 1, "clicks at the end")


func test_a_draw_grows_in_both_hands_and_a_steady_string_is_quiet():
	var tail = BowCase.QUIVER + Vector3.FORWARD * SpearCase.HALF_LENGTH
	var stave = stage.place(BowCase.BOW, stage.local.level, {position = BowCase.GRIP})
	var arrow = stage.place(SpearCase.SPEAR, stage.local.level, {position = tail})
	headset.left.move(BowCase.GRIP)
	controller.move(BowCase.QUIVER)
	await settle()
	headset.left.grip(1.0)
	await squeeze()
	controller.move(BowCase.REST)
	await settle()
	expect_eq(stave.bow.get_nocked_arrow(), arrow, "arrow")
	controller.pulses.clear()
	headset.left.pulses.clear()
	await swing(Vector3.BACK, 0.5)
	await settle()
	for side in [headset.left, headset.right]:
		var felt = _take_pulses(side)
		if expect_more(felt.size(), 8, "pulses of the draw"):
			expect_more(felt[-1], 2.0 * felt[0], "the last amplitude")
	await settle()
	expect_eq(_take_pulses(), [], "pulses at a steady draw")
	var shots = watch(server(stave.bow).shot)
	await squeeze(0.0)
	expect_eq(shots.count, 1, "shots")


func test_a_strike_is_felt_by_its_speed_in_the_hand_that_holds():
	controller.move(StrikeCase.RAISED)
	var axe = await hold_ball()
	stage.place(func(): return StrikeNode.new(), axe)
	await add_wall(StrikeCase.TOP, {size = StrikeCase.LOG})
	var felt = watch(right.strike_felt)
	var others = [watch(left.strike_felt), watch(server(right).strike_felt)]
	_take_pulses()
	for speed in [2.5, 5.0]:
		controller.move(StrikeCase.RAISED)
		right.notify_teleported()
		await settle()
		await swing(Vector3.DOWN * speed, 1.25 / speed)
		await settle()
		expect_near(felt.last("speed"), speed, 0.1 * speed, "speed")
	var pulses = _take_pulses()
	if expect_eq([felt.count, pulses.size()], [2, 2], "strikes and pulses"):
		expect_more(pulses[1], 1.5 * pulses[0], "the harder strike's amplitude")
	var on_server = 2 if mode == "offline" else 0
	expect_eq([others[0].count, others[1].count], [0, on_server], "strikes felt elsewhere")


func _take_pulses(from := controller):
	var amplitudes = from.pulses.map(func(pulse): return pulse.amplitude)
	from.pulses.clear()
	return amplitudes
