extends UseCase
## A player whose copy of the world is behind the server's.


func variants() -> Array:
	return [{mode = "client"}]


func before_each() -> void:
	await super()
	Stage.apply(stage.local.wire, {lag = 0.1, jitter = 0.03})


func test_a_hold_that_is_pressed_as_a_cooldown_ends_is_not_too_short():
	var switch = await add_switch([{use_time = HOLD, cooldown = 0.5}])
	var endings = watch(server(switch).interactable.use_ended)
	press()
	await until(func(): return endings.count > 0)
	await seconds(0.47)
	var story = press()
	await seconds(1.0)
	expect_answers(story, [ACCEPTED])
	expect_eq(story.lines.count("hold_started"), 1)


func test_a_hold_that_is_pressed_as_a_use_ends_is_not_too_short():
	var wait = InteractionWaitAbility.new()
	wait.duration = 0.4
	var switch = await add_switch([{use_time = HOLD, ability = wait}])
	var endings = watch(server(switch).interactable.use_ended)
	press()
	await until(func(): return endings.count > 0)
	var story = press()
	await seconds(1.0)
	expect_answers(story, [ACCEPTED])


func test_giving_up_a_hold_leaves_an_earlier_use_running():
	var switch = await add_switch([{id = &"a", ability = Task.new()}, {id = &"b", use_time = 1.0}])
	press(&"a")
	hand.release_interaction()
	await frames(4)
	press(&"b")
	await frames(3)
	hand.release_interaction()
	await settle()
	expect_in_use(switch)


func test_a_client_cannot_claim_to_stand_behind_the_target():
	var switch = await add_switch(
		[{side_from = -PI / 2, side_to = PI / 2}], {}, Vector3(0, 1.5, -0.6)
	)
	var story = Story.new(hand)
	pawn.position.z = -0.95
	pawn.camera.position.z += 0.95
	hand.request_interaction_with(switch)
	pawn.position.z = 0
	pawn.camera.position.z -= 0.95
	await settle()
	expect_answers(story, [InteractionSystem.REJECT_BAD_SIDE])
