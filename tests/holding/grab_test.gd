extends PlayCase
## Taking an item and letting it go.


func test_a_grab_takes_the_focused_item():
	var crate = await add_crate()
	var answers = watch(hand.action_completed)
	hand.request_grab()
	expect(hand.has_requested_grip(), "a requested grip")
	expect_eq(hand.get_held_target(), null, "held target before the answer")
	await settle()
	expect_eq(answers.calls, [[crate, InteractionSystem.ACTION_GRAB, true, ACCEPTED]])
	expect_held(crate)
	expect_eq(crate.manipulation.get_hand_count(), 1)
	expect_eq(crate.manipulation.get_primary_hand(), hand)
	expect_eq(crate.manipulation.get_manipulated_node(), crate)


func test_a_release_frees_the_item_and_the_hand():
	var crate = await hold_crate()
	var answers = watch(hand.action_completed)
	await drop()
	expect_eq(answers.calls, [[crate, InteractionSystem.ACTION_RELEASE, true, ACCEPTED]])
	expect_free(crate)
	expect_empty()
	expect_eq(crate.manipulation.get_primary_hand(), null)


func test_the_server_hears_each_event_once():
	var gadget = server(await add_gadget())
	var started = watch(gadget.manipulation.grip_started)
	var ended = watch(gadget.manipulation.grip_ended)
	var grabbed = watch(gadget.interactable.grabbed)
	var released = watch(gadget.interactable.released)
	await grab(gadget)
	await throw(Vector3.UP)
	var reason = InteractionSystem.RELEASE_RELEASED
	expect_eq(started.calls, [[server(hand), true]])
	expect_eq(ended.calls, [[server(hand), true, reason, Vector3.UP, Vector3.ZERO]])
	expect_eq(grabbed.calls, [[server(hand)]])
	expect_eq(released.calls, [[server(hand), reason, Vector3.UP, Vector3.ZERO]])


func test_every_machine_hears_of_the_holder():
	var crate = await add_crate()
	await add_rival()
	var hands = copies(crate).map(func(copy): return watch(copy.manipulation.hands_changed))
	var targets = copies(hand).map(func(copy): return watch(copy.held_target_changed))
	await grab(crate)
	await drop()
	for i in hands.size():
		expect_eq(hands[i].all("hands"), [[copies(hand)[i]], []])
		expect_eq(targets[i].all("target"), [copies(crate)[i], null])


func test_a_release_right_after_the_request_leaves_nothing_held():
	var crate = await add_crate()
	var answers = watch(hand.action_completed)
	hand.request_grab()
	hand.request_release()
	await settle()
	expect_eq(answers.count, 2, "answers")
	expect_free(crate)
	expect_empty()


func test_a_grab_right_after_a_release_is_accepted():
	var crate = await hold_crate()
	var answers = watch(hand.action_completed)
	hand.request_release()
	hand.request_grab_target(crate)
	await settle()
	expect_eq(answers.all("reason"), [ACCEPTED, ACCEPTED])
	expect_held(crate)


func test_an_item_is_never_reparented():
	var crate = await add_crate()
	var exits = copies(crate).map(func(copy): return watch(copy.tree_exiting))
	await grab(crate)
	await drop()
	for recorder in exits:
		expect_eq(recorder.count, 0)


func test_a_released_item_falls():
	var crate = await hold_crate()
	configure(crate, {gravity_scale = 1.0})
	await seconds(0.5)
	expect_everywhere_at(crate, AHEAD)
	await drop()
	await seconds(2.0)
	expect_everywhere_at(crate, Vector3(0, 0.15, -1.5), 0.03)


func test_an_item_authored_frozen_simulates_after_its_first_release():
	var crate = await hold_crate(AHEAD, {freeze = true})
	await drop()
	expect_free(crate)


func test_without_simulate_on_release_an_item_stays_in_the_air():
	var crate = await hold_crate(AHEAD, with_profile({simulate_on_release = false}))
	configure(crate, {gravity_scale = 1.0})
	await throw(Vector3.FORWARD)
	expect(server(crate).freeze, "a frozen body")
	expect_everywhere_at(crate, AHEAD)


func test_what_a_grip_changes_on_the_body_is_restored():
	var authored = {
		collision_layer = 5,
		collision_mask = 3,
		linear_damp = 0.25,
		angular_damp = 0.5,
		gravity_scale = 0.0,
		freeze = false,
		freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC,
		continuous_cd = false,
		can_sleep = true,
		physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_ON,
	}
	var crate = await hold_crate(AHEAD, authored)
	await drop()
	for property in authored:
		expect_eq(server(crate).get(property), authored[property], property)


func test_an_item_need_not_be_a_rigid_body():
	var plaque = await add_wall(AHEAD)
	stage.place(func(): return ManipulationNode.new(), plaque)
	await settle()
	expect_answer(await grab(plaque), ACCEPTED)
	pawn.position.x = 1.0
	await settle()
	await throw(Vector3.FORWARD)
	expect_everywhere_at(plaque, AHEAD + Vector3.RIGHT)


func test_grab_enabled_reaches_every_machine():
	var crate = await add_crate()
	for enabled in [false, true]:
		server(crate).manipulation.set_grab_enabled(enabled)
		await settle()
		expect_eq(crate.manipulation.grab_enabled, enabled)
		expect_eq(hand.get_focused_target(), crate if enabled else null)
	expect_answer(await grab(crate), ACCEPTED)
