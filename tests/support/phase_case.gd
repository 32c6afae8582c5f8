class_name PhaseCase
extends UseCase
## A [UseCase] that starts with one hand in a given phase of using [member seat].

const PHASES := {
	holding = InteractionSystem.PHASE_HOLDING,
	pending = InteractionSystem.PHASE_PENDING,
	moving = InteractionSystem.PHASE_MOVING,
	acting = InteractionSystem.PHASE_ACTING,
	ending = InteractionSystem.PHASE_ENDING,
}

## A key of [constant PHASES].
var phase: String
## Its first option takes a hold, a walk and a [UseCase.Task]. Its second takes nothing.
var seat: Prop
var story: Story

var _starts: Recorder
var _endings: Recorder
var _task_starts: Recorder
var _task_stops: Recorder
var _finished := 0


func reach_phase(by := hand) -> void:
	var task := Task.new()
	# Long enough for the server to have heard of it before it is complete.
	var hold := HOLD if phase == "holding" else 0.1
	# Offline, only a request with no hold stays pending for a whole frame.
	var use_time := 0.0 if phase == "pending" and mode == "offline" else hold
	var sit := {id = &"sit", use_time = use_time, approach_point = SPOT, ability = task}
	seat = place_switch([sit, {id = &"pat"}])
	var walker: Node3D = by.owner
	var distance := 1.0 if phase in ["pending", "moving"] else 0.1
	add_spot(seat, walker.position + walker.basis.x * distance, walker.rotation.y)
	_starts = watch(server(seat).interactable.use_started)
	_endings = watch(server(seat).interactable.use_ended)
	_task_starts = watch(task.began)
	_task_stops = watch(task.stopped)
	await settle()
	story = press(&"sit", by)
	await until_phase(mini(PHASES[phase], InteractionSystem.PHASE_ACTING), by)
	if phase == "holding":
		await seconds(0.1)
	elif phase == "ending":
		_task_starts.last("use").finish()
		_finished = 1
		await until_phase(InteractionSystem.PHASE_ENDING, server(by))


## Checks that whatever the hand announced has ended once, and that its request has one answer.
func expect_hand_balanced() -> void:
	var lines := story.lines
	expect_eq(lines.count("hold_cleared"), lines.count("hold_started"), "cleared holds")
	expect_eq(lines.count("use_ended"), lines.count("use_started"), "the hand's ended uses")
	expect_eq(story.reasons.size(), 1, "answers")
	# A client that is cut off may not have heard that its use was finished.
	if mode == "offline" or phase != "ending":
		expect_eq(story.interruptions.count(false), _finished, "the hand's finished uses")


func expect_ability_balanced() -> void:
	expect_eq(_task_stops.count + _finished, _task_starts.count, "ended abilities")
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [], "claims")


## Checks that every use of [member seat] has ended once, and that [param next] can use it.
func expect_seat_usable(next: InteractorNode) -> void:
	expect_ability_balanced()
	expect_eq(_endings.count, _starts.count, "the target's ended uses")
	expect_eq(_endings.all("interrupted").count(false), _finished, "the target's finished uses")
	if phase == "holding":
		expect_eq(_starts.count, 0, "uses")
	expect_unused(seat)
	next.owner.aim_at(AHEAD)
	expect_answer(await use_option(seat, &"pat", next), ACCEPTED)
