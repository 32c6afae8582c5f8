extends PlayCase
## What a ray or a swept sphere finds, and what stops it.

const HALFWAY := Vector3(0, 1.5, -0.75)


func test_the_target_under_the_ray_gets_focus():
	var crate = await add_crate()
	var door = await add_door(ASIDE)
	expect_eq(hand.get_focused_target(), crate)
	pawn.aim_at(ASIDE)
	await settle()
	expect_eq(hand.get_focused_target(), door)


func test_reach_ends_at_the_trace_distance():
	var crate = await add_crate(Vector3(0, 1.5, -3.2))
	expect_eq(hand.get_focused_target(), null)
	pawn.position.z = -0.1
	await settle()
	expect_eq(hand.get_focused_target(), crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_the_first_of_two_targets_wins():
	await add_crate()
	var nearer = await add_crate(HALFWAY)
	expect_eq(hand.get_focused_target(), nearer)


func test_a_wall_blocks_the_ray():
	await add_crate()
	await add_wall(HALFWAY)
	expect_eq(hand.get_focused_target(), null)


func test_a_wall_outside_the_collision_mask_does_not_block():
	configure(hand, {collision_mask = 1})
	var crate = await add_crate()
	await add_wall(HALFWAY, {collision_layer = 2})
	expect_eq(hand.get_focused_target(), crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_an_area_that_is_no_target_never_blocks():
	var crate = await add_crate()
	await add(_with_shape.bind(Area3D), HALFWAY)
	expect_eq(hand.get_focused_target(), crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_the_pawns_own_colliders_never_block():
	var crate = await add_crate()
	stage.place(WALL, pawn, {position = HALFWAY})
	await settle()
	expect_eq(hand.get_focused_target(), crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_what_one_hand_holds_does_not_block_the_other():
	var near_hand = await add_near_hand(HALFWAY + Vector3(0.2, 0, 0))
	var shield = await add_crate(HALFWAY, with_profile({maximum_hands = 1}))
	var door = await add_door()
	expect_answer(await grab(shield, near_hand), ACCEPTED)
	expect_answer(await use(door), ACCEPTED)


func test_an_area_can_be_a_target():
	var area = await add(_with_shape.bind(Area3D))
	await _expect_usable(area)


func test_a_csg_shape_can_be_a_target():
	var box = await add(func(): return CSGBox3D.new(), AHEAD, {use_collision = true})
	await _expect_usable(box)


func test_a_collider_belongs_to_the_nearest_component_above_it():
	var cabinet = await add_door(ASIDE)
	var drawer = stage.place(func(): return Node3D.new(), cabinet, {position = AHEAD - ASIDE})
	stage.place(_with_shape.bind(StaticBody3D), drawer)
	await _expect_usable(drawer)


func test_a_sphere_finds_what_the_ray_misses():
	var crate = await add_crate(AHEAD + Vector3(0.25, 0, 0))
	expect_eq(hand.get_focused_target(), null)
	configure(hand, {trace_radius = 0.15})
	await settle()
	expect_eq(hand.get_focused_target(), crate)
	expect_answer(await grab(crate), ACCEPTED)


func test_a_wall_stops_the_sphere():
	configure(hand, {trace_radius = 0.15})
	var crate = await add_crate()
	await add_wall(HALFWAY)
	expect_eq(hand.get_focused_target(), null)
	expect_answer(await grab(crate), InteractionSystem.REJECT_NOT_REACHABLE)


func _expect_usable(target):
	stage.place(func(): return InteractableNode.new(), target)
	await settle()
	expect_eq(hand.get_focused_target(), target)
	expect_answer(await use(target), ACCEPTED)


func _with_shape(type):
	var collider = type.new()
	var shape = CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	shape.shape.radius = 0.2
	collider.add_child(shape)
	return collider
