extends UseCase
## A cone hand whose reach is the areas that its pawn carries.

const FAR := Vector3(0, 1.5, -4)


func before_each():
	await super()
	configure(hand, SEARCHES.cone)


func test_triggers_replace_the_trace_distance():
	_set_triggers([_add_trigger(FAR)])
	var close = place_switch([], {}, AHEAD + Vector3(0.5, 0, 0))
	var far = await add_switch([], {}, FAR)
	expect_eq([hand.get_focused_target(), hand.get_nearby_targets()], [far, [far]])
	expect_answer(await use(far), ACCEPTED)
	expect_answer(await use(close), InteractionSystem.REJECT_NOT_REACHABLE)


func test_any_of_several_triggers_finds_a_target_once():
	_set_triggers([null, _add_trigger(ASIDE), _add_trigger(AHEAD), _add_trigger(AHEAD)])
	var switch = await add_switch()
	expect_eq(hand.get_nearby_targets(), [switch])
	expect_answer(await use(switch), ACCEPTED)


func test_the_angle_and_the_line_of_sight_still_count():
	_set_triggers([_add_trigger(AHEAD), _add_trigger(ASIDE)])
	var aside = place_switch([], {}, ASIDE)
	var hidden = place_switch()
	await add_wall(Vector3(0, 1.5, -1.2))
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(aside), InteractionSystem.REJECT_BAD_ANGLE)
	expect_answer(await use(hidden), InteractionSystem.REJECT_NOT_REACHABLE)


func test_a_target_with_several_shapes_is_tracked_while_any_is_inside():
	_set_triggers([_add_trigger(AHEAD)])
	configure(hand, {interaction_angle = PI})
	var bench = place_switch()
	stage.place(_make_shape.bind(0.15), bench, {position = Vector3(0.8, 0, 0)})
	await settle()
	var changes = watch(hand.nearby_changed)
	await during(0.4, func(time): pawn.position.x = 3.0 * time)
	await settle()
	expect_eq([changes.count, hand.get_focused_target()], [0, bench])
	expect_answer(await use(bench), ACCEPTED)
	pawn.position.x = 2.0
	await settle()
	expect_eq(changes.all("targets"), [[]])


func test_a_trigger_under_the_hand_turns_with_it():
	_set_triggers([_add_trigger(AHEAD - EYES, hand)])
	var switch = await add_switch([], {}, ASIDE)
	expect_eq(hand.get_nearby_targets(), [])
	pawn.aim_at(ASIDE)
	expect_answer(await use(switch), ACCEPTED)
	expect_eq(hand.get_focused_target(), switch)


func test_the_hands_mask_is_used_and_frozen_items_are_found():
	var trigger = _add_trigger(AHEAD)
	configure(trigger, {collision_mask = 0, monitoring = false})
	_set_triggers([trigger])
	var crate = await add_crate(AHEAD, {freeze = true, collision_layer = 4})
	expect_eq(hand.get_focused_target(), crate)
	configure(hand, {collision_mask = 1})
	await settle()
	expect_eq(hand.get_focused_target(), null)


func test_a_targets_reach_only_shortens_a_triggers():
	_set_triggers([_add_trigger(AHEAD)])
	var outside = place_switch([], {max_distance = 10.0}, Vector3(1, 1.5, -4))
	var inside = await add_switch([], {max_distance = 0.5})
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await use(outside), InteractionSystem.REJECT_NOT_REACHABLE)
	expect_answer(await use(inside), InteractionSystem.REJECT_NOT_REACHABLE)


func test_leaving_the_trigger_ends_a_hold():
	_set_triggers([_add_trigger(AHEAD)])
	await add_switch([{use_time = 1.0}])
	var story = press()
	await seconds(0.2)
	pawn.position.z = 1.3
	await settle()
	expect_answers(story, [InteractionSystem.REJECT_NOT_REACHABLE])


func test_a_disabled_shape_finds_nothing():
	var trigger = _add_trigger(AHEAD)
	_set_triggers([trigger])
	var switch = await add_switch()
	for copy in copies(trigger):
		copy.get_child(0).disabled = true
	expect_answer(await use(switch), InteractionSystem.REJECT_NOT_REACHABLE)
	expect_eq(hand.get_focused_target(), null)


func test_a_freed_trigger_is_skipped():
	var doomed = _add_trigger(ASIDE)
	_set_triggers([doomed, _add_trigger(AHEAD)])
	var switch = await add_switch()
	for copy in copies(doomed):
		copy.free()
	expect_answer(await use(switch), ACCEPTED)
	expect_eq(hand.get_focused_target(), switch)


func _add_trigger(at, parent = pawn):
	var area = stage.place(func(): return Area3D.new(), parent, {position = at})
	stage.place(_make_shape.bind(0.5), area)
	return area


func _make_shape(radius):
	var shape = CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	shape.shape.radius = radius
	return shape


func _set_triggers(areas):
	for machine in stage.machines:
		var its = areas.map(func(area): return stage.copy(area, machine) if area else null)
		stage.copy(hand, machine).triggers = array_of(&"Area3D", its)
