extends PlayCase
## Who may do what.


func variants():
	return [{mode = "client"}]


func test_a_hand_is_local_only_where_it_is_controlled():
	var rival = await add_rival()
	for controlled in [hand, rival]:
		for copy in copies(controlled):
			expect_eq(copy.is_locally_controlled(), copy == controlled, str(copy.get_path()))


func test_controller_peer_outranks_the_multiplayer_authority():
	var crate = await add_crate()
	configure(hand, {controller_peer = 1})
	await settle()
	expect_eq([hand.is_locally_controlled(), server(hand).is_locally_controlled()], [false, true])
	expect_answer(await grab(crate, server(hand)), ACCEPTED)


func test_an_authority_set_later_is_followed():
	var crate = await add_crate()
	var bot = await add_player(stage.server)
	configure(bot.owner, {player = stage.local.id})
	await settle()
	expect_answer(await grab(crate, stage.copy(bot, stage.local)), ACCEPTED)


func test_an_item_belongs_to_the_server_whatever_its_authority():
	var crate = await add_crate()
	for copy in copies(crate):
		copy.set_multiplayer_authority(stage.local.id)
	expect_answer(await grab(crate), ACCEPTED)
	await drop()
	expect_free(crate)
	expect(crate.freeze, "the client's body to stay frozen")


func test_asking_through_another_players_hand_is_an_error():
	var crate = await add_crate()
	var borrowed = stage.copy(await add_rival(), stage.local)
	expect_error("request_grab_target", borrowed.get_path())
	expect_answer(await grab(crate, borrowed), InteractionSystem.REJECT_UNAVAILABLE)
	expect_free(crate)


func test_a_client_cannot_take_over_another_players_hand():
	var crate = await add_crate()
	var rival = await add_rival()
	await grab(crate, rival)
	var borrowed = stage.copy(rival, stage.local)
	expect_error("a hand that it does not control")
	borrowed.controller_peer = stage.local.id
	borrowed.rotation.y = 1.0
	await settle()
	expect(await throw(Vector3.UP, Vector3.ZERO, borrowed) != ACCEPTED, "a refusal")
	borrowed.cancel_grip(InteractionSystem.RELEASE_CANCELLED)
	await settle()
	expect_eq(InteractionSystem.find_hands(server(crate)), [server(rival)])
	expect_near(server(crate).position, AHEAD, 0.002)


func test_server_methods_do_nothing_on_a_client():
	var crate = await hold_crate()
	var calls = {
		cancel_all_grips = [],
		reset_manipulation = [],
		sync_transform = [],
		set_home_transform = [Transform3D()],
	}
	for method in calls:
		expect_error(method, "server", crate.manipulation.get_path())
		crate.manipulation.callv(method, calls[method])
	await settle()
	expect_held(crate)
	expect_near(crate.manipulation.get_home_transform().origin, AHEAD)


func test_replicated_properties_cannot_be_set_on_a_client():
	var gadget = await add_gadget()
	for case in [
		[gadget.manipulation, "grab_enabled", false],
		[gadget.interactable, "enabled", false],
		[gadget.interactable, "state", &"open"],
	]:
		expect_error(case[1], "server", case[0].get_path())
		case[0].set(case[1], case[2])
		expect(case[0].get(case[1]) != case[2], case[1] + " to be unchanged")


func test_the_ledger_is_closed_to_clients():
	var other = await add_crate(ASIDE)
	var crate = await hold_crate()
	var ledger = Engine.get_singleton("InteractionSystem")
	for method in ["is_claimed", "find_hands", "find_claimant", "get_claimed_targets", "reset_all"]:
		expect_error(method, "server")
		expect(not ledger.call(method, crate), method + " to give nothing")
	expect_error("reserve_linked", "server")
	expect(not InteractionSystem.reserve_linked(other, crate), "no reservation")
	await settle()
	expect_held(crate)
	expect_free(other)


func test_a_target_that_only_the_client_has_is_invalid():
	var fake = CRATE.instantiate()
	fake.position = AHEAD
	stage.local.level.add_child(fake)
	await settle()
	expect_answer(await grab(fake), InteractionSystem.REJECT_INVALID_TARGET)


func test_a_wall_that_only_the_server_has_still_blocks():
	var crate = await add_crate()
	var wall = await add_wall(Vector3(0, 1.5, -0.75))
	wall.free()
	expect_answer(await grab(crate), InteractionSystem.REJECT_NOT_REACHABLE)


func test_the_server_keeps_an_item_at_the_hands_last_good_pose():
	var crate = await hold_crate()
	hand.position.z = -6.0
	await settle()
	expect_near(server(crate).position, AHEAD, 0.002)


func test_an_automatic_name_warns_when_online():
	var nameless = CRATE.instantiate()
	var holder = Node3D.new()
	holder.add_child(nameless)
	stage.server.level.add_child(holder)
	expect_error(holder.name)
	await settle()
