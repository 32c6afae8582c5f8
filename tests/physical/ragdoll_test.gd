extends PhysicalCase
## A ragdoll of 15 bones as one item.

const Dummy := preload("dummy.gd")
const AT := Vector3(0, 0.12, -1.6)


func test_it_is_dragged_by_any_limb_with_gaps_no_worse_than_godots_own():
	for limb in ["LeftHand", "RightShin", "Head"]:
		player.teleport_to(Transform3D())
		var dummy = await _add_dummy()
		expect_answer(await _take_by(dummy, limb), ACCEPTED)
		var held = server(dummy).bone(limb)
		var in_palm = hand.global_transform.affine_inverse() * held.global_position
		var path = []
		var gaps = func():
			path.append(hand.global_transform * in_palm)
			return copies(dummy).map(func(copy): return copy.widest_gap()).max()
		_pull_away()
		var ours = await worst_of(2.5, gaps)
		await seconds(1.0)
		expect_eq(server(dummy).manipulation.get_hands(), [server(hand)], "hands")
		expect_less(held.global_position.distance_to(path[-1]), 0.35, "the %s's lag" % limb)
		expect_more(server(dummy).bone("Hips").global_position.z, AT.z + 0.8, "the hips")
		copies(dummy).map(func(copy): copy.free())
		# The stream rounds each bone's place to 2 mm.
		expect_figure("gaps by the %s, m" % limb, ours, await _gap_with_a_pin(limb, path) + 0.005)


func test_it_answers_within_two_ticks():
	var dummy = await _add_dummy()
	expect_answer(await _take_by(dummy, "LeftHand"), ACCEPTED)
	await end_of_frame()
	var before = dummy.bone("LeftHand").global_position.y
	player.head.rotation.x += 0.1
	await frames(2)
	await end_of_frame()
	expect_more(dummy.bone("LeftHand").global_position.y - before, 0.001, "the answer")


func test_thrown_it_comes_to_rest_alike_everywhere_and_then_costs_nothing():
	var dummy = await _add_dummy({maximum_force = 1200.0})
	expect_answer(await _take_by(dummy, "Chest"), ACCEPTED)
	await look(0, 0.6)
	await seconds(1.0)
	await throw(Vector3(0, 1, -5))
	await seconds(4.5)
	expect_less(server(dummy).bone("Chest").global_position.z, -3.5, "where it fell")

	var late = await join_late()
	var off = []
	for copy in copies(dummy):
		for index in 15:
			var truth = server(dummy).bones[index].global_position
			off.append(copy.bones[index].global_position.distance_to(truth))
			off.append(copy.drawn[index].origin.distance_to(truth))
	expect_figure("a bone off its place, m", off.max(), 0.005)
	expect_eq(await bytes_at_rest(late, 1.0), 0, "bytes at rest")


func test_it_comes_along_on_a_teleport():
	var dummy = await _add_dummy()
	expect_answer(await _take_by(dummy, "LeftHand"), ACCEPTED)
	var turn = player.head.rotation
	player.teleport_to(Transform3D(Basis(), Vector3(9, 0, 0)))
	player.head.rotation = turn
	expect_less(await worst_of(1.0, server(dummy).widest_gap), 0.05, "gaps")
	expect_near(dummy.bone("Hips").global_position.x, 9.0, 0.3, "the hips")


func test_a_grab_makes_it_limp_and_the_game_can_stand_it_up():
	var dummy = await _add_dummy({}, {begins_limp = false, position = AT + Vector3.UP})
	expect_answer(await _take_by(dummy, "RightShin"), ACCEPTED)
	await seconds(1.0)
	for copy in copies(dummy):
		expect(copy.simulator.is_simulating_physics(), "a limp body")
		expect_less(copy.bone("Head").global_position.y, 0.6, "the head")

	server(dummy).simulator.physical_bones_stop_simulation()
	await settle()
	expect_empty()
	for copy in copies(dummy):
		expect(not copy.simulator.is_simulating_physics(), "no limp body")
		expect_near(copy.skeleton.get_bone_global_pose(4).origin.y, 0.0, 0.001, "the head")


func test_it_is_reset_and_is_nothing_to_attach_or_stow():
	var dummy = await _add_dummy()
	expect_answer(await _take_by(dummy, "Head"), ACCEPTED)
	await _pull_away()
	server(dummy).manipulation.reset_manipulation()
	await seconds(1.0)
	expect_empty()
	expect_near(dummy.bone("Hips").global_position, AT + Vector3(0, -0.02, -0.1), 0.05, "the hips")
	expect_error("attach_to_surface()", "ragdoll")
	expect(not server(dummy).manipulation.attach_to_surface(server(player)), "no attachment")
	expect(not server(hand).give_item(server(dummy).simulator), "no gift")


func test_too_many_bones_are_a_setup_problem():
	var dummy = Dummy.new()
	for index in 114:
		dummy.simulator.add_child(PhysicalBone3D.new())
	expect("128 bones" in dummy.manipulation.validate_setup(), "the limit to be named")
	dummy.free()


func _add_dummy(changes = {}, settings = {}):
	var all = settings.merged({position = AT}).merged(stock("ragdoll", changes))
	var dummy = stage.place(Dummy.new, stage.local.level, all)
	await seconds(1.0)
	return dummy


func _take_by(dummy, limb):
	aim(dummy.bone(limb).global_position)
	await frames(2)
	return await grab(dummy.simulator)


func _pull_away():
	await look(0, 0.25, 0.4)
	await during(1.6, func(_time): player.position.z += 1.5 * TICK)


## What Godot alone does, with the limb pinned to a body that takes the same path.
func _gap_with_a_pin(limb, path):
	var dummy = Dummy.new()
	dummy.manipulation.free()
	dummy.position = AT + Vector3.LEFT * 20
	add_child(dummy)
	await seconds(1.0)
	var anchor = AnimatableBody3D.new()
	anchor.sync_to_physics = false
	var pin = PinJoint3D.new()
	var start = dummy.bone(limb).global_position
	dummy.add_child(anchor)
	anchor.global_position = start
	await frames(3)
	anchor.add_child(pin)
	Stage.apply(pin, {node_a = anchor.get_path(), node_b = dummy.bone(limb).get_path()})
	var gaps = []
	for place in path:
		anchor.global_position = start + place - path[0]
		await frames()
		gaps.append(dummy.widest_gap())
	dummy.free()
	return gaps.max()
