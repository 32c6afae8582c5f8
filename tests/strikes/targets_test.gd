extends StrikeCase
## What can be struck, and which node is reported.

const WOOD := &"wood"


func variants():
	return [{mode = "offline"}]


func test_a_collider_stands_for_its_target():
	var tree = _add_trunk()
	stage.place(func(): return InteractableNode.new(), tree)
	await chop()
	expect_eq(strikes.all("target"), [server(tree)])


func test_the_parent_of_a_destructible_is_a_target():
	var tree = _add_trunk()
	stage.place(func(): return DestructibleNode.new(), tree)
	await chop()
	expect_eq(strikes.all("target"), [server(tree)])


func test_a_group_picks_the_nearest_member_above_the_collider():
	var tree = _add_trunk()
	configure(edge, {required_target_group = WOOD})
	await chop()
	expect_eq(strikes.count, 0, "strikes outside the group")
	server(tree).add_to_group(WOOD)
	stage.server.level.add_to_group(WOOD)
	await chop()
	expect_eq(strikes.all("target"), [server(tree)])


func test_the_mask_leaves_layers_out():
	add_log({collision_layer = 0b100})
	var lower = add_log({position = TOP + Vector3.DOWN * 0.35, collision_layer = 0b10})
	configure(edge, {collision_mask = 0b10})
	await chop()
	expect_eq(strikes.all("target"), [server(lower)])


func test_an_area_counts_only_in_the_group_or_as_a_target():
	var area = stage.place(func(): return Area3D.new(), stage.local.level, {position = TOP})
	add_box(area)
	await chop()
	expect_eq(strikes.count, 0, "strikes on a plain area")
	server(area).add_to_group(WOOD)
	configure(edge, {required_target_group = WOOD})
	await chop()
	configure(edge, {required_target_group = &""})
	stage.place(func(): return InteractableNode.new(), area)
	await chop()
	expect_eq(strikes.all("target"), [server(area), server(area)])


func test_the_holder_and_what_it_holds_are_never_struck():
	var shield = add_log({}, CRATE)
	expect_answer(await grab(shield, await add_near_hand(TOP + Vector3(0.2, 0.05, 0))), ACCEPTED)
	add_box(pawn, TOP + Vector3.DOWN * 0.3)
	add_box(axe, REACH + Vector3.DOWN * 0.1, Vector3.ONE * 0.1)
	await chop()
	expect_eq(strikes.count, 0, "strikes")


func test_another_player_can_be_struck():
	var other = (await add_rival()).owner
	other.position = Vector3(0, 0, -1.0)
	await seconds(0.3)
	await carry(RAISED + Vector3.DOWN * 0.6, 4.0)
	await settle()
	expect_eq(strikes.all("target"), [server(other)])


func test_each_edge_of_an_item_strikes_for_itself():
	var first = add_log({size = Vector3(0.3, 0.1, 0.2)})
	var second = add_log({size = Vector3(0.3, 0.1, 0.2), position = TOP + Vector3.RIGHT * 0.6})
	var others = watch(server(add_edge({position = Vector3.RIGHT * 0.6})).struck)
	await chop()
	expect_eq(strikes.all("target"), [server(first)])
	expect_eq(others.all("target"), [server(second)])


func test_the_edge_radius_decides_a_near_miss():
	add_log({position = TOP + Vector3.FORWARD * 0.15})
	await chop()
	expect_eq(strikes.count, 0, "strikes of a thin edge")
	configure(edge, {edge_radius = 0.12})
	await chop()
	expect_eq(strikes.count, 1, "strikes of a thick edge")


func test_an_edge_may_be_a_single_point():
	add_log()
	configure(edge, {edge_start = REACH, edge_end = REACH, edge_radius = 0.0})
	await chop()
	expect_one_strike(4.0)


## A plain node with two bodies under it, one above the other.
func _add_trunk():
	var tree = stage.place(func(): return Node3D.new(), stage.local.level, {position = TOP})
	for depth in [0.05, 0.3]:
		stage.place(WALL, tree, {size = LOG, position = Vector3.DOWN * depth})
	return tree
