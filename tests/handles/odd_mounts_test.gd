extends HandleCase
## Handles under scaled and mirrored parents, of other classes, and with things in them.


func test_a_drawer_keeps_its_zero_when_its_cabinet_is_scaled():
	var scalable = with_profile({allow_scaling = true, simulate_on_release = false})
	var cabinet = await add_crate(AHEAD, scalable.merged({freeze = true}))
	var drawer = await add_handle(as_drawer().merged({position = Vector3.UP * 0.3}), cabinet)
	server(drawer).manipulation.set_handle_value(0.2)
	await grab(cabinet)
	hand.scale_held(2.0)
	await settle()
	server(drawer).manipulation.set_handle_value(0.0)
	await settle()
	expect_everywhere_at(drawer, AHEAD + Vector3.UP * 0.6)
	server(drawer).manipulation.reset_manipulation()
	await settle()
	expect_everywhere_at(drawer, AHEAD + Vector3.UP * 0.6)


func test_a_drawer_under_a_mirrored_parent_follows_the_hand():
	configure(base, {basis = Basis.from_scale(Vector3(-1, 1, 1))})
	var drawer = stage.place(_new_drawer.bind(StaticBody3D), base)
	await settle()
	expect_answer(await grab(drawer, palm), ACCEPTED)
	await move_hand(palm.position + Vector3.BACK * 0.2, palm)
	expect_everywhere_at(drawer, AHEAD + Vector3.BACK * 0.2)


func test_an_animatable_drawer_keeps_a_position_that_it_was_given_on_being_added():
	var drawer = stage.place(_new_drawer.bind(AnimatableBody3D), stage.local.level)
	configure(drawer, {position = ASIDE})
	await settle()
	expect_everywhere_at(drawer, ASIDE)


func test_a_drawer_wakes_what_sleeps_in_its_way():
	var drawer = await hold_drawer()
	var cube = await add_crate(on_base(Vector3(0.1, 0, 0.12)), {size = Vector3.ONE * 0.05})
	server(cube).sleeping = true
	await move_hand(palm.position + Vector3.BACK * 0.25, palm, 0.5)
	expect_more(server(cube).global_position.z, server(drawer).global_position.z, "the cube's z")


func test_limits_that_make_no_sense_leave_a_handle_where_it_is():
	var settings = as_drawer()
	var drawer = await add_handle(settings)
	server(drawer).manipulation.set_handle_value(0.3)
	settings["manipulation.profile"].minimum_distance = 0.4
	settings["manipulation.profile"].maximum_distance = 0.35
	configure(drawer, settings)
	await settle()
	expect_open(drawer, 0.3)


func test_a_palm_just_inside_a_mesh_can_take_it():
	var build = func():
		var box = CSGBox3D.new()
		box.size = Vector3.ONE * 0.3
		box.use_collision = true
		box.add_child(ManipulationNode.new())
		return box
	var box = await add(build)
	palm.position = AHEAD + Vector3.BACK * 0.13
	await settle()
	expect_answer(await grab(box, palm), ACCEPTED)


func _new_drawer(body_class):
	var body = body_class.new()
	var collider = CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = Vector3(0.3, 0.1, 0.1)
	var manipulation = ManipulationNode.new()
	manipulation.profile = as_drawer()["manipulation.profile"]
	body.add_child(collider)
	body.add_child(manipulation)
	return body
