extends UseCase
## The targets round a hand, for markers.


func before_each():
	await super()
	configure(hand, {nearby_radius = 2.5})


func test_a_ray_hand_with_no_radius_lists_nothing():
	configure(hand, {nearby_radius = 0.0})
	var changes = watch(hand.nearby_changed)
	var switch = await add_switch([{ability = Task.new()}])
	await use(switch)
	expect_eq([hand.get_nearby_targets(), changes.count], [[], 0])


func test_targets_within_the_radius_are_listed_in_any_direction():
	var behind = place_switch([], {}, Vector3(0, 1.5, 2))
	place_switch([], {}, Vector3(3, 1.5, 0))
	var crate = await add_crate(ASIDE)
	_expect_nearby([behind, crate])
	expect_eq(hand.get_usable_targets(), [])


func test_a_cone_hand_lists_all_in_its_reach():
	configure(hand, SEARCHES.cone.merged({nearby_radius = 0.0}))
	var ahead = place_switch()
	var behind = await add_switch([], {}, Vector3(0, 1.5, 2.8))
	_expect_nearby([ahead, behind])
	expect_eq(hand.get_usable_targets(), [ahead])


func test_the_signal_fires_only_when_the_set_changes():
	var changes = watch(hand.nearby_changed)
	var first = await add_switch([], {}, ASIDE)
	await add_switch([], {}, Vector3(1.5, 1.5, 0))
	await during(0.5, func(time): pawn.position.x = 0.5 * sin(2.0 * TAU * time))
	expect_eq(changes.count, 2, "changes")
	pawn.position.x = -2.5
	await settle()
	expect_eq(changes.all("targets").slice(2), [[first]])


func test_only_visible_conditions_hide_a_target():
	var shy = place_switch([], {visible_conditions = conditions(Unjammed.new())}, ASIDE)
	var stuck = await add_switch([], {usable_conditions = conditions(Unjammed.new())})
	_expect_nearby([shy, stuck])
	jam(shy)
	jam(stuck)
	await settle()
	_expect_nearby([stuck])
	expect_eq(hand.get_usable_targets(), [])


func test_what_is_disabled_filtered_or_behind_a_wall_is_not_listed():
	configure(hand, {blocked_tags = PackedStringArray(["Cursed"])})
	place_switch([], {enabled = false}, ASIDE)
	place_switch([], {tags = PackedStringArray(["Cursed"])}, Vector3(1.5, 1.5, 0))
	place_switch()
	var plain = place_switch([], {}, Vector3(0, 1.5, 1.5))
	await add_wall(Vector3(0, 1.5, -1))
	_expect_nearby([plain])


func test_what_another_player_holds_or_uses_is_not_listed():
	var options = make_options([{ability = Task.new()}])
	var gadget = await add_gadget(AHEAD, {"interactable.options": options})
	var rival = await add_rival()
	await use(gadget, rival)
	_expect_nearby([])
	rival.cancel_use()
	await settle()
	_expect_nearby([gadget])
	await grab(gadget, rival)
	_expect_nearby([])


func test_a_target_in_use_stays_listed_out_of_reach():
	var switch = await add_switch([{ability = Task.new()}])
	var changes = watch(hand.nearby_changed)
	await use(switch)
	pawn.position.z = 6.0
	await settle()
	expect_eq([hand.get_nearby_targets(), changes.count], [[switch], 0])
	hand.cancel_use()
	await settle()
	expect_eq(changes.all("targets"), [[]])


func test_asking_for_a_hidden_target_does_not_reveal_it():
	var hidden = place_switch([], {}, Vector3(0, 1.5, -9))
	var changes = watch(hand.nearby_changed)
	await settle()
	expect_answer(await use(hidden), InteractionSystem.REJECT_NOT_REACHABLE)
	expect_eq(changes.calls, [])


func test_a_freed_target_leaves_the_list():
	var switch = await add_switch([], {}, ASIDE)
	var changes = watch(hand.nearby_changed)
	switch.free()
	_expect_nearby([])
	await settle()
	expect_eq(changes.all("targets"), [[]])


func test_an_inactive_hand_lists_nothing():
	await add_switch([], {}, ASIDE)
	var changes = watch(hand.nearby_changed)
	hand.active = false
	await settle()
	expect_eq([hand.get_nearby_targets(), changes.all("targets")], [[], [[]]])


func _expect_nearby(targets):
	var listed = hand.get_nearby_targets()
	expect(
		listed.size() == targets.size() and targets.all(func(target): return target in listed),
		"%s to be %s" % [listed, targets]
	)
