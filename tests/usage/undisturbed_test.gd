extends UseCase
## What must not end a hold or a use, or keep one from starting.


class Linked:
	extends InteractionAbility

	signal done

	func _start(use):
		done.connect(use.finish)


class HasKey:
	extends InteractionCondition

	func _is_met(query):
		return query.pawn.get_meta(&"bag", {})["key"]


class Close:
	extends InteractionCondition

	func _is_met(query):
		return query.distance < 1.0


func test_an_error_in_another_script_leaves_a_use_running():
	var switch = await add_switch([{ability = Linked.new()}])
	await use(switch)
	tolerate_error("Invalid access", 1)
	_fail({})
	await settle()
	expect_in_use(switch)


func test_a_condition_that_fails_on_one_player_still_serves_another():
	tolerate_error("Invalid access", 2)
	for copy in copies(pawn):
		copy.set_meta(&"bag", {key = true})
	var switch = await add_switch([{conditions = [HasKey.new()]}])
	await add_rival()
	expect_answer(await use(switch), ACCEPTED)


func test_a_condition_on_distance_holds_through_the_approach():
	var option = {conditions = [Close.new()], approach_point = SPOT}
	var switch = await add_switch([option], {}, Vector3(0, 1.5, -1.1))
	add_spot(switch, Vector3(0.5, 0, -0.5))
	var story = press()
	await until(func(): return "use_ended" in story.lines)
	expect_eq(story.interruptions, [false])


func test_a_hold_survives_strafing_with_a_trigger_on_the_hand():
	var trigger = stage.place(_make_beam, hand)
	configure(hand, SEARCHES.cone)
	for machine in stage.get_audience():
		stage.copy(hand, machine).triggers = [stage.copy(trigger, machine)]
	await add_switch([{use_time = 1.0}])
	var story = press()
	for step in 45:
		pawn.position.x += 1.5 / 45
		pawn.aim_at(AHEAD)
		await frames(1)
	await until(func(): return story.reasons.size() > 0)
	expect_answers(story, [ACCEPTED])


func test_a_pause_as_the_hold_fills_does_not_lose_it():
	await add_switch([{use_time = HOLD}])
	var story = press()
	await until(func(): return hand.get_use_phase() != InteractionSystem.PHASE_HOLDING)
	get_tree().paused = true
	await seconds(0.2)
	get_tree().paused = false
	await settle()
	expect_answers(story, [ACCEPTED])


func test_a_seat_may_turn_its_collider_off():
	var seat = await _add_seat()
	await use(seat)
	for copy in copies(seat):
		copy.get_node("Shape").disabled = true
	await settle()
	expect_in_use(seat)


func test_a_reset_frees_a_seat_and_lets_its_own_button_finish():
	var seat = await _add_seat()
	await use(seat, await add_rival())
	var button = await add_switch([{next_state = &"pressed"}], {}, Vector3(0, 1.5, -0.6))
	server(button).interactable.interacted.connect(func(by, _o): InteractionSystem.reset_all(by))
	await use(button)
	expect_unused(seat)
	expect_eq(button.interactable.state, &"pressed")


func test_a_use_may_dock_its_own_target():
	var gadget = await add_gadget()
	var dock = await add(func(): return Dock.new(), AHEAD, {required_group = &"", locked = true})
	var seen = []
	var slot_in = func(by, _option):
		server(dock).locked = false
		seen.append(server(dock).try_dock(server(gadget)))
		seen.append(by.get_focused_target() != null or not by.is_locally_controlled())
	server(gadget).interactable.interacted.connect(slot_in)
	await use(gadget)
	expect_eq(seen, [true, true])


func test_a_key_finds_its_lock_in_third_person():
	configure(hand, {follow_camera = true})
	var camera = Camera3D.new()
	stage.local.level.add_child(camera)
	var key_at = Vector3(0.3, 1.5, -0.9)
	camera.look_at_from_position(Vector3(0.8, 1.9, 2.5), key_at)
	camera.make_current()
	var lock = await add_switch([{allow_while_holding = true}], {}, Vector3(-0.5, 1.5, -2.7))
	await hold_crate(key_at, {size = Vector3.ONE * 0.1})
	camera.look_at(lock.position)
	await settle()
	expect_eq(hand.get_focused_target(), lock)


func _add_seat():
	var interruption = InteractionOption.INTERRUPT_ON_SECOND_PRESS
	return await add_switch([{ability = Task.new(), interruption = interruption}])


func _fail(empty):
	return empty["key"]


func _make_beam():
	var area = Area3D.new()
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(0.8, 0.8, 3)
	shape.position.z = -1.5
	area.add_child(shape)
	return area
