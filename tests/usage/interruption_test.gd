extends UseCase
## What ends a running use of each interruption type.

const TYPES := {
	none = InteractionOption.INTERRUPT_NONE,
	release = InteractionOption.INTERRUPT_ON_RELEASE,
	second_press = InteractionOption.INTERRUPT_ON_SECOND_PRESS
}

var type: String
var crank: Prop
var story: Story
var starts: Recorder
var stops: Recorder
var endings: Recorder


func variants():
	return combine({mode = ["offline", "client"], type = TYPES.keys()})


func before_each():
	await super()
	var task = Task.new()
	crank = await add_switch([{ability = task, interruption = TYPES[type], next_state = &"wound"}])
	starts = watch(task.began)
	stops = watch(task.stopped)
	endings = watch(server(crank).interactable.use_ended)


func test_letting_go():
	await _start()
	hand.release_interaction()
	await _expect_interrupted(type == "release")


func test_letting_go_before_the_answer():
	story = press()
	hand.release_interaction()
	await settle()
	await _expect_interrupted(type == "release")


func test_pressing_again():
	await _start()
	pawn.aim_at(ASIDE)
	var answer = await ask(hand.request_interaction)
	expect_answer(
		answer, ACCEPTED if type == "second_press" else InteractionSystem.REJECT_HAND_BUSY
	)
	await _expect_interrupted(type == "second_press")


func test_with_skipped_holds_a_second_press_stands_for_letting_go():
	skip_holds()
	await _start()
	hand.release_interaction()
	await _expect_interrupted(false)
	hand.request_interaction()
	await _expect_interrupted(type != "none")


func test_looking_away_never_interrupts_but_leaving_may():
	await _start()
	pawn.aim_at(EYES + Vector3.BACK)
	await _expect_interrupted(false)
	pawn.position.z = 3.0
	await _expect_interrupted(type != "none")


func test_cancelling_always_interrupts():
	await _start()
	hand.cancel_use()
	await _expect_interrupted(true)


func test_finishing_sets_the_next_state():
	await _start()
	expect_eq(crank.interactable.state, &"")
	starts.last("use").finish()
	await settle()
	hand.release_interaction()
	await settle()
	expect_eq([story.interruptions, endings.all("interrupted")], [[false], [false]])
	expect_eq([stops.count, crank.interactable.state], [0, &"wound"])


func _start():
	story = press()
	await settle()
	expect_in_use(crank)


func _expect_interrupted(interrupted):
	await settle()
	var expected = [true] if interrupted else []
	expect_eq([story.interruptions, endings.all("interrupted")], [expected, expected], "endings")
	expect_eq([starts.count, stops.count], [1, expected.size()], "starts and stops")
	expect_eq(crank.interactable.state, &"", "state")
	if interrupted:
		expect_unused(crank)
		expect_idle()
	else:
		expect_in_use(crank)
