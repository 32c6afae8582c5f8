extends UseCase
## A handler of any signal of a use may cancel it or free either side.

const ON_HAND := ["hold_started", "use_started", "hold_cleared", "use_ended"]
const ON_TARGET := ["use_started", "user_changed", "interacted", "use_ended"]

var source: String
var event: String
var switch: Prop
var story: Story
var calls := 0


func variants():
	var on_hand = {mode = ["client"], source = ["hand"], event = ON_HAND}
	return combine(on_hand) + combine({mode = ["offline"], source = ["target"], event = ON_TARGET})


func test_it_may_cancel():
	var canceller = hand if source == "hand" else server(hand)
	await _use_and(canceller.cancel_use)
	_expect_balanced()
	expect_answer(await use(switch), ACCEPTED)


func test_it_may_free_the_target():
	await _use_and(func(): _free(server(switch), source == "target"))
	_expect_balanced()
	expect_answer(await use(await add_switch()), ACCEPTED)


func test_it_may_free_the_pawn():
	await _use_and(func(): copies(pawn).map(_free.bind(source == "hand")))
	expect_unused(switch)
	expect_answer(await use(switch, await add_player(stage.local)), ACCEPTED)


## Godot does not let a node be freed at once while it emits a signal.
func _free(node, is_emitting):
	if is_emitting:
		node.queue_free()
	else:
		node.free()


func _use_and(deed):
	var task = Task.new()
	task.began.connect(func(running): create_tween().tween_callback(running.finish).set_delay(0.1))
	switch = await add_switch([{use_time = 0.1, ability = task}])
	var emitter = hand if source == "hand" else server(switch).interactable
	emitter.connect(event, _once.bind(deed), CONNECT_ONE_SHOT)
	story = press()
	await seconds(0.3)
	await settle()
	expect_eq(calls, 1, "calls of the handler")


func _once(...arguments):
	calls += 1
	arguments.back().call()


func _expect_balanced():
	expect_eq([story.lines.count("hold_cleared"), story.reasons.size()], [1, 1], "holds, answers")
	expect_eq(story.lines.count("use_ended"), story.lines.count("use_started"), "ended uses")
	expect_eq(InteractionSystem.get_claimed_targets(stage.server.level), [], "claims")
	expect_idle()
