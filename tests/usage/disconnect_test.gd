extends PhaseCase
## The connection fails, in each phase of a use.


func variants():
	return combine({mode = ["client"], phase = PHASES.keys()})


func test_a_user_who_leaves_frees_the_target():
	var rival = await add_rival()
	await reach_phase(rival)
	stage.machine_of(rival).hang_up()
	await settle()
	expect_hand_balanced()
	expect_phase(InteractionSystem.PHASE_NONE, rival)
	expect_phase(InteractionSystem.PHASE_NONE, stage.copy(rival, stage.local))
	await expect_seat_usable(hand)


func test_a_user_who_falls_silent_frees_the_target():
	var rival = await add_rival()
	await reach_phase(rival)
	var wire = stage.machine_of(rival).wire
	wire.up.receiver = weakref(null)
	await seconds(1.0)
	await expect_seat_usable(hand)
	expect_hand_balanced()
	expect_idle(rival)


func test_losing_the_server_leaves_the_target_usable_here():
	await reach_phase()
	stage.server.hang_up()
	await settle()
	stage.server = stage.local
	var lines = story.lines
	expect_eq([lines.count("hold_cleared"), story.reasons.size()], [1, 1], "holds and answers")
	expect_eq(lines.count("use_ended"), lines.count("use_started"), "ended uses")
	expect_idle()
	expect_unused(seat)
	pawn.aim_at(AHEAD)
	expect_answer(await use_option(seat, &"pat"), ACCEPTED)
