extends GripCase
## Two hands resize an item, and its collider with it.

const SCALABLE := {
	allow_scaling = true,
	two_hand_pivot = ManipulationProfile.PIVOT_MIDPOINT,
	simulate_on_release = false,
}
const FROZEN := {freeze = true}


func variants():
	return on_mounts(["tilted"], ["far"])


func before_each():
	await super()
	await add_hands()


func test_it_grows_with_the_distance_between_the_hands():
	var bar = await hold_bar(SCALABLE, FROZEN)
	await _spread(2.0)
	_expect_scaled(bar, 2.0)
	expect_posed(bar, Transform3D(Basis(), MIDDLE))
	expect_near(bar.scale, Vector3.ONE, 0.001, "the rigid body's own scale")


func test_it_can_grow_from_the_primary_hand():
	var bar = await hold_bar({allow_scaling = true}, FROZEN)
	await glide({right: left.position + HALF_SPAN * 4.0})
	_expect_scaled(bar, 2.0)
	expect_posed(bar, left.position + HALF_SPAN * 2.0)


func test_it_keeps_its_size_by_default():
	var bar = await hold_bar({}, FROZEN)
	await _spread(2.0)
	_expect_scaled(bar, 1.0)


func test_it_stays_within_its_limits():
	var bar = await hold_bar(SCALABLE.merged({minimum_scale = 0.6, maximum_scale = 1.8}), FROZEN)
	for step in [[3.0, 1.8], [0.3, 0.6], [1.0, 1.0]]:
		await _spread(step[0])
		_expect_scaled(bar, step[1])
		expect_posed(bar, MIDDLE)


func test_the_size_is_kept_and_built_on_by_later_grips():
	var bar = await hold_bar(SCALABLE, FROZEN)
	await _spread(1.5)
	await drop(left)
	await _spread(1.0)
	_expect_scaled(bar, 1.5)
	await drop(right)
	_expect_scaled(bar, 1.5)
	expect_answer(await grab(bar, right), ACCEPTED)
	expect_answer(await grab(bar, left), ACCEPTED)
	await _spread(2.0)
	_expect_scaled(bar, 3.0)


func test_hands_that_meet_do_not_blow_it_up():
	await _spread(0.01)
	var bar = await hold_bar(SCALABLE, FROZEN)
	await during(0.3, func(_time): right.position = MIDDLE + 5.0 * noise())
	await settle()
	_expect_scaled(bar, 1.0)


func test_a_grown_body_rests_on_its_grown_collider():
	var bar = await hold_item(MIDDLE, {allow_scaling = true}, {size = BAR}, left)
	await grab(bar, right)
	await _spread(1.5)
	configure(bar, {gravity_scale = 1.0})
	left.request_release()
	await drop(right)
	await seconds(1.2)
	expect_near(pose_of(server(bar)).origin.y, 1.5 * BAR.y / 2.0, 0.022, "height")
	_expect_scaled(bar, 1.5)


func test_a_child_moves_out_as_the_body_grows():
	var bar = await hold_bar(SCALABLE, FROZEN)
	var tip = stage.place(func(): return Node3D.new(), bar, {position = Vector3(0.1, 0, 0)})
	var reach = pose_of(tip).origin - MIDDLE
	await _spread(2.0)
	expect_posed(tip, MIDDLE + 2.0 * reach)


func test_a_copy_of_the_same_shape_keeps_its_size():
	var other = await add_item(MIDDLE + Vector3.FORWARD, {}, FROZEN)
	var bar = await hold_bar(SCALABLE, FROZEN)
	for machine in stage.machines:
		var shape = stage.copy(bar, machine).get_node("Shape").shape
		stage.copy(other, machine).get_node("Shape").shape = shape
	await _spread(2.0)
	_expect_scaled(other, 1.0)


func test_any_other_target_is_scaled_itself_and_limited_by_its_largest_axis():
	var panel = stage.place(WALL, stage.local.level, {position = MIDDLE, size = BAR})
	configure(panel, {scale = Vector3.ONE * 2.0})
	var profile = with_profile(SCALABLE.merged({maximum_scale = 3.0})).values()[0]
	stage.place(func(): return ManipulationNode.new(), panel, {profile = profile})
	await settle()
	await grab(panel, left)
	await grab(panel, right)
	await _spread(2.0)
	for copy in copies(panel):
		expect_near(copy.scale, Vector3.ONE * 3.0, 0.005, "scale")
		expect_near(_measure_length(copy), BAR.x * 3.0, 0.005, "the collider's length")


func test_a_reset_restores_the_size():
	var bar = await hold_bar(SCALABLE, FROZEN)
	await _spread(2.0)
	server(bar).manipulation.reset_manipulation()
	await settle()
	_expect_scaled(bar, 1.0)


func test_late_joiners_see_the_size_in_the_hands_and_afterwards():
	var bar = await hold_bar(SCALABLE, FROZEN)
	await _spread(2.0)
	await join_late()
	_expect_scaled(bar, 2.0)
	await drop(left)
	await drop(right)
	await join_late()
	_expect_scaled(bar, 2.0)
	expect_posed(bar, MIDDLE)


func _spread(factor):
	await glide({left: MIDDLE - HALF_SPAN * factor, right: MIDDLE + HALF_SPAN * factor}, 0.15)


func _expect_scaled(bar, factor):
	for copy in copies(bar):
		expect_near(copy.manipulation.get_scale_factor(), factor, 0.005, "scale factor")
		expect_near(_measure_length(copy), BAR.x * factor, 0.005, "the collider's length")


## The length of a bar as the physics engine has it.
func _measure_length(bar):
	var centre = bar.global_position
	var beyond = centre + bar.global_basis.x.normalized() * 3.0
	var ray = PhysicsRayQueryParameters3D.create(beyond, centre)
	ray.exclude = [stage.machine_of(bar).level.get_node("Floor").get_rid()]
	var hit = bar.get_world_3d().direct_space_state.intersect_ray(ray)
	return 2.0 * centre.distance_to(hit.position) if hit.get("collider") == bar else 0.0
