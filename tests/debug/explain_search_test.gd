extends "explain_case.gd"
## Causes that need only one kind of search, on the server.


func variants():
	return [{mode = "offline"}]


func test_a_use_outside_the_cone():
	configure(hand, SEARCHES.cone)
	var switch = place_switch([], {}, Vector3(-1.5, 1.5, -1.5))
	await expect_use(switch, InteractionSystem.REJECT_BAD_ANGLE, ["45°", "interaction_angle"])
	expect_words(hand.explain(null), [switch.name, "interaction_angle"])


func test_a_ray_outside_the_targets_own_angle():
	var switch = place_switch([], {interaction_angle = 0.2, position = Vector3(1.5, 0, 0)})
	await expect_use(switch, InteractionSystem.REJECT_BAD_ANGLE, ["45°", "interaction_angle"])


func test_outside_the_triggers():
	var trigger = stage.place(func(): return Area3D.new(), hand)
	stage.place(func(): return CollisionShape3D.new(), trigger, {shape = SphereShape3D.new()})
	configure(hand, SEARCHES.cone.merged({triggers = array_of(&"Area3D", [trigger])}))
	await expect_use(place_switch(), NOT_REACHABLE, ["triggers"])


func test_a_sweep_that_meets_a_wall_first():
	configure(hand, {trace_radius = 0.3})
	var crate = place_crate(AHEAD + Vector3.RIGHT * 0.3)
	var wall = await add_wall(Vector3(-0.7, 1.5, -1))
	await expect_grab(crate, NOT_REACHABLE, [wall.name])


func test_a_sweep_that_ends_short():
	configure(hand, {trace_radius = 0.3})
	await expect_grab(place_crate(Vector3(0.3, 1.5, -5)), NOT_REACHABLE, ["trace_distance"])


func test_a_distance_grab():
	configure(hand, {search_mode = InteractorNode.SEARCH_NEAR, distance_grab = true})
	var gadget = await add_gadget(Vector3(0, 1.5, -4.15))
	await expect_grab(gadget, NOT_REACHABLE, ["4.00 m", "trace_distance"])
	configure(hand, {trace_distance = 5.0})
	await expect_use(gadget, NOT_REACHABLE, ["near_radius"])
	await expect_grab(gadget, ACCEPTED)


func test_a_distance_grab_that_points_elsewhere():
	configure(hand, {search_mode = InteractorNode.SEARCH_NEAR, distance_grab = true})
	await expect_grab(place_crate(ASIDE), NOT_REACHABLE, ["90°"])


func test_a_distance_grab_of_what_the_other_hand_holds():
	var crate = place_crate(AHEAD, with_profile({maximum_hands = 2}))
	var other = await add_near_hand(AHEAD)
	expect_answer(await grab(crate, other), ACCEPTED)
	configure(hand, {search_mode = InteractorNode.SEARCH_NEAR, distance_grab = true})
	await expect_grab(crate, NOT_REACHABLE, ["held", "touch"])


func test_a_near_hand_beside_a_table_with_an_item_just_out_of_reach():
	configure(hand, SEARCHES.near)
	var crate = place_crate(AHEAD + Vector3.RIGHT * 0.4)
	await add_wall(Vector3(0, 1.38, -1.25), {size = Vector3(0.4, 0.02, 0.1)})
	await expect_grab(crate, NOT_REACHABLE, ["0.27 m", "near_radius"])


func test_a_ray_that_starts_inside_an_area_target():
	var area = stage.place(
		func(): return Area3D.new(), stage.local.level, {position = EYES + Vector3.FORWARD * 0.2}
	)
	stage.place(func(): return CollisionShape3D.new(), area, {shape = SphereShape3D.new()})
	stage.place(func(): return InteractableNode.new(), area)
	await expect_use(area, NOT_REACHABLE, ["inside"])


func test_a_hand_whose_pawn_is_the_level():
	var loose = stage.place(
		func(): return InteractorNode.new(), stage.local.level, {position = Vector3(8, 1.5, 0)}
	)
	var crate = place_crate(Vector3(8, 1.5, -1.5))
	await expect_grab(
		crate, InteractionSystem.REJECT_INVALID_POSE, ["Level", "max_origin_distance"], loose
	)


func test_a_csg_shape_without_collision():
	tolerate_error("collider")
	var box = stage.place(func(): return CSGBox3D.new(), stage.local.level, {position = AHEAD})
	stage.place(func(): return InteractableNode.new(), box)
	await expect_use(box, NOT_REACHABLE, ["use_collision"])


func test_a_target_whose_only_collider_belongs_to_another():
	tolerate_error("collider")
	var cabinet = stage.place(func(): return Node3D.new(), stage.local.level, {position = AHEAD})
	stage.place(func(): return InteractableNode.new(), cabinet)
	var drawer = stage.place(DOOR, cabinet)
	await expect_use(cabinet, NOT_REACHABLE, [drawer.name])


func test_a_reservation():
	var crate = place_crate()
	var other = await add_crate(Vector3(1.5, 1.5, -0.5))
	var rival = await add_rival()
	rival.find_pawn().aim_at(other.position)
	await settle()
	expect_answer(await grab(other, rival), ACCEPTED)
	InteractionSystem.reserve_linked(server(crate), server(other))
	await expect_grab(crate, InteractionSystem.REJECT_CLAIMED, ["reserved", other.name])
