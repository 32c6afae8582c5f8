extends "explain_case.gd"
## Targets that the search does not reach.


func variants():
	return in_each_search()


func test_a_sound_target():
	var gadget = await add_gadget()
	await expect_use(gadget, ACCEPTED, [gadget.name])
	await expect_grab(gadget, ACCEPTED, [gadget.name])


func test_no_collision_shape():
	tolerate_error("collider", 2)
	var crate = place_crate(AHEAD, {freeze = true})
	for copy in copies(crate):
		copy.get_node("Shape").free()
	await expect_grab(crate, NOT_REACHABLE, ["no collider", "collision shape"])


func test_a_collision_shape_with_no_shape():
	tolerate_error("collider", 2)
	var switch = place_switch()
	configure(switch.get_node("Shape"), {shape = null})
	await expect_use(switch, NOT_REACHABLE, ["no collider"])


func test_a_disabled_collision_shape():
	var crate = place_crate()
	configure(crate.get_node("Shape"), {disabled = true})
	await expect_grab(crate, NOT_REACHABLE, ["disabled", "Enable"])


func test_a_component_under_the_mesh_instead_of_the_body():
	tolerate_error("collider", 2)
	var body = stage.place(WALL, stage.local.level, {position = AHEAD, size = Vector3.ONE * 0.3})
	var mesh = stage.place(func(): return MeshInstance3D.new(), body)
	stage.place(func(): return InteractableNode.new(), mesh)
	await expect_use(mesh, NOT_REACHABLE, ["no collider", body.name])


func test_a_layer_outside_the_mask():
	configure(hand, {collision_mask = 1})
	var crate = place_crate(AHEAD, {collision_layer = 4})
	await expect_grab(crate, NOT_REACHABLE, ["collision_layer", "collision_mask"])
	expect_words(hand.explain(null), [crate.name, "collision_layer"])


func test_too_far():
	var crate = place_crate(Vector3(0, 1.5, -4.15))
	var words = ["2.75 m", "near_radius", "0.15 m"]
	if search != "near":
		words = ["4.00 m", "trace_distance", "3.00 m"]
	await expect_grab(crate, NOT_REACHABLE, words)
	expect_words(hand.explain(null), words)


func test_past_its_own_max_distance():
	var switch = place_switch([], {max_distance = 0.05}, AHEAD + Vector3.FORWARD * 0.3)
	configure(hand, {near_radius = 0.6})
	await expect_use(switch, NOT_REACHABLE, ["max_distance is 0.05 m"])


func test_a_wall_in_the_way():
	var crate = place_crate()
	var wall = place_wall()
	await expect_grab(crate, NOT_REACHABLE, [wall.name, "in the way", "collision_mask"])
	expect_words(hand.explain(null), [wall.name, crate.name])


func test_a_filtered_target_in_the_way():
	configure(hand, {blocked_tags = ["Glass"]})
	var crate = place_crate()
	var pane = {"size": Vector3(1, 1, 0.02), "interactable.tags": ["Glass"]}
	var glass = await add_door(Vector3(0, 1.5, -1.3), pane)
	await expect_grab(crate, NOT_REACHABLE, [glass.name, "in the way"])


func test_pointing_elsewhere():
	var crate = place_crate(ASIDE)
	var words = {ray = ["90°", "-Z"], near = ["near_radius"], cone = ["90°", "interaction_angle"]}
	await expect_grab(crate, NOT_REACHABLE, words[search])


func test_a_body_that_is_no_target():
	var body = await add_wall(AHEAD, {size = Vector3.ONE * 0.3})
	for asked in [body, null]:
		expect_words(hand.explain(asked), [body.name, "no target", "ManipulationNode"])
	expect_answer(await grab(body), InteractionSystem.REJECT_INVALID_TARGET)


func test_an_empty_view():
	await settle()
	expect_words(hand.explain(null), ["No target is in reach"])
	expect_answer(await ask(hand.request_grab), InteractionSystem.REJECT_INVALID_TARGET)
