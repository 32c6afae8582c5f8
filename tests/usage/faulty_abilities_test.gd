extends UseCase
## An ability or a mover that goes wrong in a running use leaves nothing stuck.


class BadStart:
	extends InteractionAbility

	func _start(use):
		use.data.explode()


class BadLater:
	extends InteractionAbility

	func _start(use):
		await use.target.get_tree().process_frame
		use.data.explode()


class BadInterrupt:
	extends Task

	func _interrupt(use):
		use.data.explode()


class Consuming:
	extends InteractionAbility

	var at_once: bool

	func _start(use):
		if at_once:
			use.target.free()
		else:
			use.target.queue_free()
		use.finish()


class Patient:
	extends InteractionAbility

	func _start(use):
		await use.target.get_tree().process_frame
		await use.target.get_tree().process_frame
		use.finish()


class BadMover:
	extends InteractorNode

	var answer: Variant

	func _move_pawn(_goal, _delta):
		return answer.explode() if answer == null else answer


func test_an_error_in_start_interrupts_the_use():
	var switch = await add_switch([{ability = BadStart.new(), next_state = &"on"}, {id = &"pat"}])
	expect_error("explode")
	var story = press()
	await settle()
	expect_eq([story.interruptions, switch.interactable.state], [[true], &""])
	await _expect_usable(switch)


func test_an_error_after_an_await_interrupts_the_use():
	var switch = await add_switch([{ability = BadLater.new()}, {id = &"pat"}])
	expect_error("explode")
	var story = press()
	await until(func(): return story.interruptions)
	await settle()
	expect_eq(story.interruptions, [true])
	await _expect_usable(switch)


func test_an_error_in_interrupt_still_ends_the_use():
	var switch = await add_switch([{ability = BadInterrupt.new()}, {id = &"pat"}])
	expect_error("explode")
	var story = press()
	await settle()
	hand.cancel_use()
	await settle()
	expect_eq(story.interruptions, [true])
	await _expect_usable(switch)


func test_freeing_the_target_at_once_is_one_error():
	expect_error("_start")
	await _expect_consumed(true)


func test_freeing_the_target_later_is_no_fault():
	await _expect_consumed(false)


func test_an_ability_that_awaits_is_no_fault():
	await add_switch([{ability = Patient.new()}])
	var story = press()
	await settle()
	await settle()
	expect_eq(story.interruptions, [false])


func test_a_mover_that_errors_never_arrives():
	expect_error("explode")
	await _expect_no_arrival(null)


func test_a_mover_that_returns_the_wrong_type_never_arrives():
	expect_error("_move_pawn")
	await _expect_no_arrival("yes")


func _expect_consumed(at_once):
	var ability = Consuming.new()
	ability.at_once = at_once
	var apple = await add_switch([{ability = ability}])
	var story = press()
	await settle()
	expect_eq(story.lines, ["use_started", "action_completed", "use_ended"])
	expect(not is_instance_valid(apple), "the target to be gone")
	await _expect_usable(await add_switch([{id = &"pat"}]))


func _expect_no_arrival(answer):
	set_limit("approach_timeout", 0.3)
	pawn.position.x = 5.0
	var settings = {"hand.script": BadMover, "hand.answer": answer, "player": stage.local.id}
	hand = (await add(PAWN, Vector3.ZERO, settings)).hand
	var seat = await add_switch([{approach_point = SPOT}, {id = &"pat"}])
	add_spot(seat, Vector3.RIGHT)
	var story = press()
	await seconds(0.3)
	await settle()
	expect_eq(story.interruptions, [true])
	await _expect_usable(seat)


func _expect_usable(target):
	expect_idle()
	expect_unused(target)
	expect_answer(await use_option(target, &"pat"), ACCEPTED)
