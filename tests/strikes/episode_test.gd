extends StrikeCase
## One contact is one strike, and a jump of the item is none.

## The palm's place when the edge is in the middle of the log, and when it is just clear.
const SUNK := TOP - REACH + Vector3(0, -0.05, 0)
const CLEAR := TOP - REACH + Vector3(0, 0.5, 0)


func test_an_edge_that_stays_in_the_target_strikes_once():
	add_log({size = Vector3(0.6, 0.6, 0.2)})
	await carry(SUNK, 4.0)
	await seconds(0.7)
	await carry(SUNK + Vector3.DOWN * 0.4, 4.0)
	await carry(CLEAR, 4.0)
	await settle()
	expect_eq(strikes.count, 1, "strikes")


func test_three_blows_are_three_strikes():
	add_log()
	for blow in 3:
		await carry(SUNK, 4.0)
		await carry(CLEAR, 3.0)
	await settle()
	expect_eq(strikes.count, 3, "strikes")


func test_one_swing_strikes_each_target_on_its_way():
	var upper = add_log()
	var lower = add_log({position = TOP + Vector3.DOWN * 0.35})
	await chop()
	expect_eq(strikes.all("target"), [server(upper), server(lower)])


func test_a_teleport_through_a_target_is_no_strike():
	add_log()
	await settle()
	await raise(Transform3D(Basis(), RAISED + Vector3.DOWN * CHOP))
	expect_eq(strikes.count, 0, "strikes")
	await carry(RAISED, 4.0)
	await settle()
	expect_one_strike(4.0)


func test_an_item_that_eases_into_the_hand_strikes_nothing():
	add_log()
	await drop(right)
	configure(axe, with_profile({alignment = ManipulationProfile.ALIGNMENT_ALIGN}))
	configure(right, {near_radius = 1.5})
	await raise(Transform3D(Basis(), RAISED + Vector3.DOWN * 1.2))
	expect_answer(await grab(axe, right), ACCEPTED)
	expect_posed(axe, right.position)
	expect_eq(strikes.count, 0, "strikes")


func test_a_hand_that_is_found_again_elsewhere_strikes_nothing():
	add_log()
	right.set_tracking_valid(false)
	await seconds(0.1)
	right.position = RAISED + Vector3.DOWN * CHOP
	right.set_tracking_valid(true)
	await settle()
	expect_held(axe, right)
	expect_eq(strikes.count, 0, "strikes")


func test_nothing_strikes_during_a_pause():
	add_log()
	get_tree().paused = true
	await carry(SUNK, 4.0)
	await carry(RAISED, 4.0)
	get_tree().paused = false
	await settle()
	expect_eq(strikes.count, 0, "strikes")
	await chop()
	expect_one_strike(4.0)


func test_only_the_server_hears_a_strike_unless_it_is_broadcast():
	var timber = add_log()
	var watcher = await join_late()
	var heard = watch(stage.copy(edge, watcher).struck)
	for broadcast in [false, true]:
		configure(edge, {broadcast_events = broadcast})
		await chop()
		expect_eq(heard.count, int(broadcast), "strikes heard")
	expect_eq(heard.last("target"), stage.copy(timber, watcher))
	expect_near(heard.last("speed"), strikes.last("speed"), 0.01)
	for key in ["position", "normal"]:
		expect_near(heard.last("hit")[key], strikes.last("hit")[key], 0.002, key)

	var late = stage.add_client(Wire.new())
	var replayed = watch(stage.copy(edge, late).struck)
	await seconds(0.6)
	expect_eq([strikes.count, replayed.count], [2, 0], "strikes, and those replayed")
