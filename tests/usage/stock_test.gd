extends PlayCase
## The conditions, scorers and abilities that come with the addon.

const FAILED := InteractionSystem.REJECT_CONDITION_FAILED
const LOW := Vector3(0, 1.0, -1.0)
const SHORT := 0.6


func test_a_state_condition_reads_its_own_target():
	var door = await add_guarded(make(InteractionStateCondition, {states = names([&"a", &"b"])}))
	expect_answer(await use(door), FAILED)
	await set_state(door, &"b")
	expect_eq(hand.get_focused_target(), door)
	expect_answer(await use(door), ACCEPTED)


func test_an_inverted_state_condition_reads_another_target():
	var alarm = await add_door(ASIDE)
	var source := NodePath("../../%s/Interactable" % alarm.name)
	var quiet = make(
		InteractionStateCondition, {states = names([&"on"]), source = source, invert = true}
	)
	var door = await add_guarded(quiet)
	expect_answer(await use(door), ACCEPTED)
	await set_state(alarm, &"on")
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(door), FAILED)


func test_a_state_condition_with_a_wrong_source_is_one_error_and_never_met():
	expect_error("InteractionStateCondition.source", "../Shape")
	var lost = make(InteractionStateCondition, {source = ^"../Shape", invert = true})
	expect_answer(await use(await add_guarded(lost)), FAILED)


func test_a_group_condition_tells_the_pawn_from_the_target():
	var condition = make(InteractionGroupCondition, {group = &"crew"})
	var door = await add_guarded(condition)
	join(door, &"crew")
	expect_answer(await use(door), FAILED)
	condition.subject = InteractionGroupCondition.SUBJECT_TARGET
	expect_answer(await use(door), ACCEPTED)
	condition.invert = true
	expect_answer(await use(door), FAILED)
	condition.invert = false
	condition.subject = InteractionGroupCondition.SUBJECT_PAWN
	join(pawn, &"crew")
	expect_answer(await use(door), ACCEPTED)


func test_a_group_condition_reads_the_held_item():
	var subject := InteractionGroupCondition.SUBJECT_HELD_ITEM
	var door = await add_guarded(
		make(InteractionGroupCondition, {group = &"tools", subject = subject})
	)
	expect_answer(await use(door), FAILED)
	var item = await hold_below({})
	expect_answer(await use(door), FAILED)
	join(item, &"tools")
	expect_answer(await use(door), ACCEPTED)


func test_a_held_tag_condition_wants_a_matching_item():
	var condition = make(InteractionHeldTagCondition, {tag = "Key", failure_text = "Locked."})
	var door = await add_guarded(condition)
	expect_answer(await use(door), FAILED)
	expect_eq(hand.get_refusal_text(), "Locked.")
	await hold_below({"manipulation.tags": PackedStringArray(["Key.Brass"])})
	expect_eq(hand.get_focused_target(), door)
	expect_answer(await use(door), ACCEPTED)
	condition.tag = "Key.Iron"
	expect_answer(await use(door), FAILED)


func test_an_inverted_held_tag_condition_takes_an_empty_hand():
	var door = await add_guarded(make(InteractionHeldTagCondition, {tag = "Torch", invert = true}))
	expect_answer(await use(door), ACCEPTED)
	await hold_below({"manipulation.tags": PackedStringArray(["Torch"])})
	expect_answer(await use(door), FAILED)


func test_each_scorer_ranks_the_targets_its_own_way():
	configure(hand, {search_mode = InteractorNode.SEARCH_CONE, interaction_angle = PI / 2})
	var ahead = await add_gadget(Vector3(0, 1.5, -2.5))
	var near = await add_crate(Vector3(0.5, 1.5, -1))
	var urgent = await add_gadget(Vector3(-1.2, 1.5, -1.6), {"interactable.priority": 2})
	expect_eq(await best_by(InteractionPriorityScorer, 1.0), urgent, "the most urgent")
	expect_eq(await best_by(InteractionDistanceScorer, 1.0), near, "the nearest")
	expect_eq(await best_by(InteractionAngleScorer, 1.0), ahead, "the most central")
	expect_eq(await best_by(InteractionDistanceScorer, -1.0), ahead, "the farthest")
	expect_eq(await best_by(InteractionAngleScorer, -1.0), urgent, "the widest")


func test_a_wait_lasts_its_duration_and_not_through_a_pause():
	var door = await add_acting(make(InteractionWaitAbility, {duration = 0.3}))
	var endings = await begin(door)
	get_tree().paused = true
	await seconds(0.4)
	get_tree().paused = false
	expect_near(await until(func(): return endings.count > 0), 0.3, 4 * TICK, "the wait")
	expect_eq(endings.all("interrupted"), [false])
	expect_eq(server(door).interactable.state, &"done")


func test_an_endless_wait_runs_until_it_is_interrupted():
	var door = await add_acting(make(InteractionWaitAbility, {duration = -1.0}))
	var endings = await begin(door)
	await seconds(0.3)
	expect_eq(endings.count, 0)
	hand.cancel_use()
	await settle()
	expect_eq(endings.all("interrupted"), [true])


func test_interrupting_one_use_of_a_shared_wait_leaves_the_other_running():
	var ability = make(InteractionWaitAbility, {duration = SHORT})
	var door = await add_acting(ability)
	var rival = await add_rival()
	var other = await add_acting(ability, Vector3(1.5, 1.5, -2.5))
	rival.get_parent().look_at(other.global_position)
	await settle()
	var endings = await begin(door)
	var other_endings = await begin(other, rival)
	server(hand).cancel_use()
	await until(func(): return other_endings.count > 0)
	expect_eq(endings.all("interrupted"), [true])
	expect_eq(other_endings.all("interrupted"), [false])


func test_an_animation_runs_the_use_to_its_end_each_time():
	var door = await add_acting(make(InteractionAnimationAbility, {animation = &"open"}))
	var player = add_animations(door)
	for turn in 2:
		var endings = await begin(door)
		expect_eq(player.current_animation, &"open")
		expect_near(await until(func(): return endings.count > 0), SHORT, 4 * TICK, "the use")
		expect_eq(endings.all("interrupted"), [false])
		await settle()


func test_an_animation_that_is_replaced_stopped_or_freed_finishes_the_use():
	var door = await add_acting(make(InteractionAnimationAbility, {animation = &"open"}))
	var player = add_animations(door)
	for end: Callable in [player.play.bind(&"other"), player.stop, player.queue_free]:
		var endings = await begin(door)
		end.call()
		await frames(4)
		expect_eq(endings.all("interrupted"), [false], str(end))
		await settle()


func test_an_interruption_stops_the_animation_on_the_instigator():
	add_animations(pawn)
	var player = add_animations(pawn)
	var settings := {
		animation = &"open",
		player_path = NodePath(player.name),
		runs_on = InteractionAbility.RUNS_ON_INSTIGATOR,
	}
	var endings = await begin(await add_acting(make(InteractionAnimationAbility, settings)))
	expect(player.is_playing(), "the named player to play")
	server(hand).cancel_use()
	await frames(4)
	expect(not player.is_playing(), "the animation to stop")
	expect_eq(endings.all("interrupted"), [true])


func test_a_missing_player_or_animation_is_one_error_and_finishes():
	var door = await add_acting(make(InteractionAnimationAbility, {animation = &"dance"}))
	var endings = watch(server(door).interactable.use_ended)
	expect_error("InteractionAnimationAbility needs an AnimationPlayer")
	await use(door)
	add_animations(door)
	expect_error('InteractionAnimationAbility needs the animation "dance"')
	await use(door)
	expect_eq(endings.all("interrupted"), [false, false])


func make(type: Variant, settings: Dictionary) -> Resource:
	var resource: Resource = type.new()
	Stage.apply(resource, settings)
	return resource


func names(list: Array) -> Array[StringName]:
	return Array(list, TYPE_STRING_NAME, &"", null)


func add_offering(settings: Dictionary, at := AHEAD) -> Prop:
	var option := InteractionOption.new()
	Stage.apply(option, settings)
	var options: Array[InteractionOption] = [option]
	return await add_door(at, {"interactable.options": options})


func add_guarded(condition: InteractionCondition) -> Prop:
	var conditions: Array[InteractionCondition] = [condition]
	return await add_offering({conditions = conditions, allow_while_holding = true})


func add_acting(ability: InteractionAbility, at := AHEAD) -> Prop:
	return await add_offering({ability = ability, next_state = &"done"}, at)


## Gives [param actor] a player with the animations "open" and "other". Returns the server's.
func add_animations(actor: Node) -> AnimationPlayer:
	var library := AnimationLibrary.new()
	for title in [&"open", &"other"]:
		var animation := Animation.new()
		animation.length = SHORT
		library.add_animation(title, animation)
	var player := AnimationPlayer.new()
	player.add_animation_library(&"", library)
	server(actor).add_child(player, true)
	return player


## Starts a use, and as soon as it acts returns a record of the server's [code]use_ended[/code].
func begin(target: Prop, by := hand) -> Recorder:
	var uses := watch(server(target).interactable.interacted)
	var endings := watch(server(target).interactable.use_ended)
	by.request_interaction_with(_seen_by(by, target))
	await until(func(): return uses.count > 0)
	return endings


## Takes a crate from below the line of sight, and looks ahead again.
func hold_below(settings: Dictionary) -> Prop:
	pawn.aim_at(LOW)
	var item := await hold_crate(LOW, settings)
	pawn.aim_at(AHEAD)
	await settle()
	return item


func best_by(scorer: Variant, weight: float) -> Node3D:
	var scorers: Array[InteractionScorer] = [make(scorer, {weight = weight})]
	configure(hand, {scorers = scorers})
	await settle()
	return hand.get_focused_target()


func set_state(target: Prop, state: StringName) -> void:
	server(target).interactable.state = state
	await settle()


func join(node: Node, group: StringName) -> void:
	for copy in copies(node):
		copy.add_to_group(group)
