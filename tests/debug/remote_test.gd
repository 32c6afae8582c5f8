extends "debug_case.gd"
## A client's commands, when the server refuses them or is not there.


func variants():
	return [{mode = "client"}]


func test_a_client_is_refused_by_default():
	var crate = await hold_crate()
	var answers = send(&"claims")
	await expect_reply(answers, false, ["allow_remote_commands"])
	expect(crate.name not in answers[0][1], "no claim in the refusal")
	await expect_reply(send(&"reset_all"), false, ["allow_remote_commands"])
	expect_words(await text_from(panel.request_reset_all), ["allow_remote_commands"])
	expect_held(crate)
	await expect_reply(send(&"claims", server(hand)), true, [crate.name])


func test_an_answer_goes_only_to_who_asked():
	allow_remote_commands()
	var crate = await hold_crate()
	var other = await add_client()
	await settle()
	var answers = [send(&"claims"), send(&"reset_all", other.level)]
	await expect_reply(answers[1], true, ["reset"])
	await expect_reply(answers[0], true)
	expect_free(crate)


func test_a_bad_link_still_answers():
	allow_remote_commands()
	var crate = await hold_crate()
	Stage.apply(stage.local.wire, {lag = 0.075, jitter = 0.03, loss = 0.2})
	await expect_reply(send(&"claims"), true, [crate.name])


func test_the_server_goes_before_it_answers():
	allow_remote_commands()
	var answers = send(&"claims")
	stage.server.hang_up()
	await expect_reply(answers, false, ["connection"])
	await expect_reply(send(&"claims"), true)


func test_the_client_hangs_up_before_the_answer():
	allow_remote_commands()
	var answers = send(&"reset_all")
	await frames(2)
	stage.local.hang_up()
	await expect_reply(answers, false, ["connection"])


func test_asking_while_connecting_resets_nothing():
	var crate = await hold_crate()
	var other = stage.add_client(Wire.new(0.1))
	await expect_reply(send(&"reset_all", other.level), false)
	await seconds(0.5)
	expect_held(crate)


func test_the_open_panel_shows_the_refusal_and_then_the_claims():
	var crate = await hold_crate()
	panel.open = true
	await until(func(): return "allow_remote_commands" in shown())
	expect("is held by" not in shown(), "no claims")
	allow_remote_commands()
	await until(func(): return '%s" is held by' % crate.name in shown(), 6.0)


func test_the_open_panel_follows_the_end_of_the_connection():
	panel.open = true
	await settle()
	expect_words(shown(), ["Client, peer %d" % stage.local.id])
	stage.server.hang_up()
	await until(func(): return "Offline" in shown() and "Nothing is held" in shown())


func test_a_closed_panel_sends_nothing():
	configure(hand, {active = false})
	await settle()
	var before = stage.local.wire.up.bytes
	await seconds(1.0)
	expect_eq(stage.local.wire.up.bytes, before, "bytes while closed")
	panel.open = true
	await settle()
	expect_more(stage.local.wire.up.bytes, before, "bytes once open")


func test_traffic_is_counted():
	await hold_crate()
	await during(2.0, func(time): pawn.position.x = 0.3 * sin(time * 4.0))
	var flow = RegEx.create_from_string("Sent [1-9]\\d* B/s.* Received [1-9]\\d* B/s")
	expect(flow.search(panel.get_status()) != null, "traffic in '%s'" % panel.get_status())


func test_each_machines_panel_covers_its_own_hands():
	var its_panel = add_panel(stage.server)
	var crate = await hold_crate()
	var label = "%s/Hand (peer %d): holds %s" % [pawn.name, stage.local.id, crate.name]
	expect_words(its_panel.get_status(), ["Server, 1 client", label])
	expect_eq(panel.get_status().count("/Hand ("), 1, "hands")
	expect_words(its_panel.get_recent_answers(), ["No request"])
	expect_words(its_panel.release_hands(), ["No hand"])
	await settle()
	expect_held(crate)
