extends "debug_case.gd"
## Scripts that free things under the debug tools. It also runs in a release export, where the
## tools must do nothing.


class Listener:
	extends Node

	func hear(..._answer):
		push_error("A freed listener was called.")


class Saboteur:
	extends InteractionCondition

	var deed := Callable()

	func _is_met(_query):
		var once = deed
		deed = Callable()
		if once:
			once.call()
		return false


func test_the_tools_work_only_in_a_debug_build():
	allow_remote_commands()
	var is_debug = OS.is_debug_build()
	var crate = await hold_crate()
	var before = get_tree().node_added.get_connections().size()
	var added = add_panel(stage.local)
	hand.add_child(InteractionDebugDraw.new())
	expect_eq(get_tree().node_added.get_connections().size() > before, is_debug, "listening")
	expect_eq(tap(KEY_F3), is_debug, "the key is taken")
	Stage.apply(added, {open = true, drawing = true})
	await settle()
	expect_eq([added.open, added.drawing], [is_debug, is_debug], "open and drawing")
	expect_eq(added.get_child_count(true) > 0, is_debug, "controls")
	expect_eq(sketches().size() > 0, is_debug, "lines")
	var texts = [panel.get_status(), panel.get_recent_answers()]
	texts += [await text_from(panel.request_claims), panel.release_hands()]
	for text in texts:
		expect_words(text, [crate.name if is_debug else "release export"])
	await settle()
	expect_eq(hand.get_held_target(), null if is_debug else crate, "held target")


func test_commands_work_only_in_a_debug_build():
	allow_remote_commands()
	var is_debug = OS.is_debug_build()
	var crate = await hold_crate()
	await expect_reply(send(&"claims"), is_debug, [crate.name if is_debug else "release export"])
	await expect_reply(send(&"reset_all"), is_debug)
	expect_eq(hand.get_held_target(), null if is_debug else crate, "held target")


func test_a_listener_that_is_freed_before_the_answer():
	var listener = Listener.new()
	InteractionSystem.request_debug_command(hand, &"claims", listener.hear)
	panel.request_claims(listener.hear)
	listener.free()
	await expect_reply(send(&"claims", server(hand)), OS.is_debug_build())


func test_a_panel_that_is_freed_while_it_waits():
	panel.open = true
	await frames(1)
	tap(KEY_F6)
	panel.free()
	await expect_reply(send(&"claims", server(hand)), OS.is_debug_build())


func test_an_answer_may_ask_again_and_free_the_asker():
	var second = []
	var again = func(_allowed, _text):
		second.append(send(&"claims", stage.server.level))
		pawn.free()
	InteractionSystem.request_debug_command(hand, &"claims", again)
	await until(func(): return not second.is_empty())
	await expect_reply(second[0], OS.is_debug_build())


func test_a_condition_frees_the_target_that_is_explained():
	var saboteur = Saboteur.new()
	var switch = await add_switch([{conditions = conditions(saboteur)}])
	saboteur.deed = switch.free
	expect_error("freed its target", "queue_free()")
	expect_words(hand.explain(switch), ["cannot be used"])
	expect(not is_instance_valid(switch), "the target to be gone")


func test_a_condition_removes_the_hand_that_explains():
	var saboteur = Saboteur.new()
	var switch = await add_switch([{conditions = conditions(saboteur)}])
	saboteur.deed = func(): pawn.remove_child(pawn.camera)
	var camera = pawn.camera
	expect(not hand.explain(switch).is_empty(), "some text")
	camera.free()


func test_a_handler_frees_a_hand_during_a_release():
	var crate = await hold_crate()
	var other = await add_near_hand(ASIDE)
	Stage.apply(panel, {open = true, drawing = true})
	await settle()
	hand.held_target_changed.connect(other.free.unbind(1), CONNECT_ONE_SHOT)
	panel.release_hands()
	await settle()
	expect_eq(hand.get_held_target(), null if OS.is_debug_build() else crate, "held target")
