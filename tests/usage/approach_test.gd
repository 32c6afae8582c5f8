extends UseCase
## Walking the pawn to an option's approach point.

const GOAL := Vector3(1.5, 0, 0)
const FACING := PI / 2.0

var uses: Recorder


class Teleporting:
	extends InteractorNode

	var calls := []
	var may_arrive := false

	func _move_pawn(goal, delta):
		calls.append([goal, delta])
		if may_arrive:
			owner.global_transform = goal
		return may_arrive


func test_the_pawn_walks_there_and_turns_before_acting():
	var seat = await _add_seat()
	var story = press()
	await settle()
	expect_answers(story, [ACCEPTED])
	expect_in_use(seat, hand, InteractionSystem.PHASE_MOVING)
	expect_eq([uses.count, hand.get_focused_target()], [0, null])
	await until_phase(InteractionSystem.PHASE_ACTING)
	await settle()
	expect_everywhere_at(pawn, Transform3D(Basis(Vector3.UP, FACING), GOAL), 0.03)
	expect_eq(uses.count, 1, "uses")
	expect_in_use(seat)


func test_it_walks_at_the_approach_speed():
	configure(hand, {approach_speed = 1.0})
	await _add_seat()
	press()
	await until(func(): return pawn.position.x > 0.1)
	var before = pawn.position
	await seconds(0.5)
	expect_near(pawn.position - before, Vector3(0.5, 0, 0), 0.03)


func test_a_point_above_the_floor_does_not_lift_the_pawn():
	await _add_seat({}, GOAL + Vector3(0, 0.5, 0))
	press()
	await until_phase(InteractionSystem.PHASE_ACTING)
	expect_near(pawn.position, GOAL, 0.03)


func test_a_pawn_with_gravity_arrives_and_is_then_left_alone():
	pawn.walks = true
	await _add_seat()
	press()
	await until_phase(InteractionSystem.PHASE_ACTING)
	expect_near(pawn.position, GOAL, 0.03)
	pawn.position.x = 1.0
	await settle()
	expect_near(pawn.position.x, 1.0, 0.01)


func test_a_pawn_that_is_already_there_acts_without_delay():
	var seat = await add_switch([{approach_point = SPOT, ability = Task.new()}])
	add_spot(seat, Vector3.ZERO)
	press()
	var limit = 2.0 * stage.link.get_worst_round_trip() + 8.0 * TICK
	expect_less(await until_phase(InteractionSystem.PHASE_ACTING), limit, "seconds")


func test_acting_may_begin_while_moving():
	await _add_seat({act_while_moving = true})
	press()
	await until(func(): return uses.count > 0)
	expect_less(pawn.position.x, 0.3, "distance walked")
	await until(func(): return gap(pawn.position, GOAL) < 0.03)
	await settle()
	expect_phase(InteractionSystem.PHASE_ACTING)
	expect_eq(uses.count, 1, "uses")


func test_a_blocked_pawn_gives_up_after_the_time_limit():
	set_limit("approach_timeout", 0.8)
	await add_wall(Vector3(0.8, 1, 0), {size = Vector3(0.02, 2, 1)})
	var seat = await _add_seat({next_state = &"taken", max_uses = 1})
	var story = press()
	await until_phase(InteractionSystem.PHASE_MOVING)
	expect_near(await until(func(): return story.interruptions), 0.8, 0.1, "seconds")
	await settle()
	expect_less(pawn.position.x, 0.52, "distance walked")
	expect_eq([story.interruptions, uses.count, seat.interactable.state], [[true], 0, &""])
	expect_eq(server(seat).interactable.get_use_count(&"use"), 0, "count")
	expect_unused(seat)
	expect_answer(await use(seat, await add_rival()), ACCEPTED)


func test_a_pause_stops_the_pawn_and_the_time_limit():
	set_limit("approach_timeout", 1.0)
	var seat = await _add_seat()
	press()
	await until(func(): return pawn.position.x > 0.3)
	get_tree().paused = true
	var place = pawn.position
	await seconds(1.2)
	expect_near(pawn.position, place)
	get_tree().paused = false
	await until_phase(InteractionSystem.PHASE_ACTING)
	expect_in_use(seat)


func test_an_interruption_stops_the_pawn_where_it_is():
	await _add_seat({interruption = InteractionOption.INTERRUPT_ON_RELEASE})
	var story = press()
	await until(func(): return pawn.position.x > 0.3)
	hand.release_interaction()
	await seconds(0.6)
	expect_less(pawn.position.x, 0.8, "distance walked")
	expect_eq([story.interruptions, uses.count], [[true], 0])


func test_an_option_that_is_withdrawn_on_the_way_never_acts():
	var seat = await _add_seat({conditions = conditions(Unjammed.new())})
	var story = press()
	await until_phase(InteractionSystem.PHASE_MOVING)
	jam(seat)
	await seconds(0.8)
	expect_eq([story.interruptions, uses.count], [[true], 0])
	expect_unused(seat)


func test_leaving_reach_on_the_way_interrupts():
	await _add_seat()
	var story = press()
	await until_phase(InteractionSystem.PHASE_MOVING)
	pawn.position.z = 6.0
	await settle()
	expect_eq([story.interruptions, uses.count], [[true], 0])


func test_a_script_replaces_the_stock_mover():
	pawn.position.x = -5.0
	pawn = await add(PAWN, Vector3.ZERO, {"hand.script": Teleporting, "player": stage.local.id})
	hand = pawn.hand
	var seat = await _add_seat()
	await use(seat)
	expect_in_use(seat, hand, InteractionSystem.PHASE_MOVING)
	expect_near(pawn.position, Vector3.ZERO)
	expect_near(hand.calls[0][0], Transform3D(Basis(Vector3.UP, FACING), GOAL))
	expect_near(hand.calls[0][1], TICK)
	hand.may_arrive = true
	await settle()
	expect_in_use(seat)
	for copy in copies(hand):
		expect_eq(copy.calls.is_empty(), copy != hand, "whether the mover was left out")


func _add_seat(settings := {}, goal := GOAL):
	var seat = place_switch([settings.merged({approach_point = SPOT, ability = Task.new()})])
	add_spot(seat, goal, FACING)
	uses = watch(server(seat).interactable.interacted)
	await settle()
	return seat
