extends "debug_case.gd"
## The lines and names that [InteractionDebugDraw] puts into the world.

const Sketch := preload("res://addons/interaction_system/debug/internal/sketch.gd")

var draw: InteractionDebugDraw


func before_each():
	await super()
	draw = InteractionDebugDraw.new()
	stage.local.level.add_child(draw)
	await frames(2)


func test_a_ray_is_as_long_as_the_reach_and_follows_the_hand():
	_expect_bounds(Sketch.REACH, EYES, EYES + Vector3.FORWARD * 3.0)
	pawn.position.x = 2.0
	await end_of_frame()
	_expect_bounds(Sketch.REACH, Vector3(2, 1.5, 0), Vector3(2, 1.5, -3))


func test_a_sweep_has_its_radius():
	configure(hand, {trace_radius = 0.2})
	await frames(2)
	_expect_bounds(Sketch.REACH, Vector3(-0.2, 1.3, 0), Vector3(0.2, 1.7, -3.2))


func test_a_near_sphere_is_round_the_palm():
	var palm = Transform3D(Basis(), Vector3.RIGHT)
	configure(hand, {search_mode = InteractorNode.SEARCH_NEAR, palm_offset = palm})
	await frames(2)
	var corner = Vector3.ONE * hand.near_radius
	_expect_bounds(Sketch.REACH, EYES + palm.origin - corner, EYES + palm.origin + corner)


func test_a_cone_has_its_angle_and_its_triggers():
	configure(hand, SEARCHES.cone.merged({interaction_angle = deg_to_rad(60.0)}))
	await frames(2)
	_expect_bounds(Sketch.REACH, Vector3(-1.5, 0, 0), Vector3(1.5, 3, -3))
	var trigger = stage.place(func(): return Area3D.new(), hand)
	stage.place(func(): return CollisionShape3D.new(), trigger, {shape = BoxShape3D.new()})
	configure(hand, {triggers = array_of(&"Area3D", [trigger, null])})
	await frames(2)
	_expect_bounds(Sketch.TRIGGER, EYES - Vector3.ONE / 2.0, EYES + Vector3.ONE / 2.0)


func test_the_focus_is_marked_and_named():
	var crate = await add_crate()
	_expect_bounds(Sketch.REACH, EYES, Vector3(0, 1.5, -1.35))
	_expect_bounds(Sketch.FOCUS, AHEAD - crate.size / 2.0, AHEAD + crate.size / 2.0, 0.04)
	expect_eq(_names(), {crate.name: Sketch.FOCUS}, "names")
	draw.show_names = false
	await frames(2)
	expect_eq(_names(), {}, "names")


func test_a_refused_target_and_a_wall_have_their_own_colours():
	var crate = await add_crate(AHEAD, {"manipulation.grab_enabled": false})
	expect_eq(_names(), {crate.name: Sketch.REFUSED}, "names")
	var wall = await add_wall(Vector3(0, 1.5, -1))
	expect_eq(_names(), {wall.name: Sketch.BLOCKED}, "names")
	_expect_bounds(Sketch.REACH, EYES, Vector3(0, 1.5, -0.99))


func test_nearby_targets_are_named_unless_a_name_is_there_already():
	configure(hand, {nearby_radius = 5.0})
	var crate = await add_crate()
	var aside = await add_crate(Vector3(1.5, 1.5, -1.5))
	await add_crate(Vector3(0, 1.5, -2.5))
	expect_eq(_names(), {crate.name: Sketch.FOCUS, aside.name: Color.WHITE}, "names")


func test_the_ray_passes_what_the_search_passes():
	var area = stage.place(func(): return Area3D.new(), stage.local.level, {position = AHEAD})
	stage.place(func(): return CollisionShape3D.new(), area, {shape = BoxShape3D.new()})
	stage.place(WALL, pawn, {position = Vector3(0, 1.5, -0.5)})
	await hold_crate()
	_expect_bounds(Sketch.REACH, EYES, EYES + Vector3.FORWARD * 3.0)


func test_an_inactive_hand_is_grey():
	await add_crate()
	configure(hand, {active = false})
	await frames(2)
	_expect_bounds(Sketch.PASSIVE, EYES, EYES + Vector3.FORWARD * 3.0)
	expect_eq(_names(), {}, "names")


func test_which_hands_are_drawn():
	await add_rival()
	expect_eq(sketches().size(), 2, "with a rival")
	draw.show_remote_hands = false
	await frames(3)
	expect_eq(sketches().size(), 2 if mode == "offline" else 1, "without other peers' hands")
	draw.show_remote_hands = true
	draw.reparent(hand)
	await frames(3)
	expect_eq(sketches().size(), 1, "under one hand")


func test_its_layers_reach_lines_and_names():
	draw.layers = 4
	await add_crate()
	var drawn = sketches() + find_all("Label3D", sketches()[0])
	expect_eq(drawn.map(func(node): return node.layers), [4, 4], "layers")


func test_nothing_is_left_behind():
	draw.visible = false
	await frames(2)
	expect_eq(sketches(), [], "while hidden")
	draw.visible = true
	var spare = await add_near_hand(ASIDE)
	spare.free()
	await frames(3)
	expect_eq(sketches().size(), 1, "without the freed hand")
	draw.free()
	await frames(2)
	expect_eq(sketches(), [], "once freed")


func test_odd_targets_and_hands_log_nothing():
	var solid = {position = AHEAD, use_collision = true}
	var box = stage.place(func(): return CSGBox3D.new(), stage.local.level, solid)
	stage.place(func(): return InteractableNode.new(), box)
	await settle()
	expect_eq(_names(), {box.name: Sketch.FOCUS}, "names")
	box.free()
	await frames(2)
	for settings in [{trace_distance = 0.0}, SEARCHES.cone, {interaction_angle = TAU}]:
		configure(hand, settings)
		await frames(2)
	expect_eq(_names(), {}, "names")


func _expect_bounds(color: Color, from: Vector3, to: Vector3, tolerance := 0.005) -> void:
	var arrays = sketches()[0].mesh.surface_get_arrays(0)
	var bounds = null
	for index in arrays[Mesh.ARRAY_VERTEX].size():
		var point = arrays[Mesh.ARRAY_VERTEX][index]
		var off = arrays[Mesh.ARRAY_COLOR][index] - color
		if Vector3(off.r, off.g, off.b).length() < 0.01:
			bounds = AABB(point, Vector3.ZERO) if bounds == null else bounds.expand(point)
	if expect(bounds != null, "lines of the colour %s" % color):
		expect_near(bounds.position, from.min(to), tolerance, "lower corner")
		expect_near(bounds.end, from.max(to), tolerance, "upper corner")


func _names() -> Dictionary:
	var names = {}
	for label in find_all("Label3D", sketches()[0]).filter(func(label): return label.visible):
		names[StringName(label.text)] = label.modulate
	return names
