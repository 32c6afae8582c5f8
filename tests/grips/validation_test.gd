extends GripCase
## A profile that makes no sense is reported, refuses grips and ends running ones.

const ROTARY := {constraint = ManipulationProfile.CONSTRAINT_ROTARY, maximum_hands = 1}
const LINEAR := {constraint = ManipulationProfile.CONSTRAINT_LINEAR, maximum_hands = 1}

var faults := [
	{maximum_hands = 0},
	{maximum_hands = 3},
	{allow_scaling = true, movement = PHYSICS},
	{allow_scaling = true, maximum_hands = 1},
	{allow_scaling = true, minimum_scale = 2.0, maximum_scale = 1.0},
	{allow_scaling = true, minimum_scale = 0.0},
	{movement = PHYSICS, maximum_force = -1.0},
	{movement = PHYSICS, maximum_torque = -1.0},
	{movement = PHYSICS, linear_stiffness = -1.0},
	{movement = PHYSICS, break_distance = -1.0},
	{grip_selection = ManipulationProfile.GRIP_SELECTION_AUTHORED},
	{constraint = ManipulationProfile.CONSTRAINT_ROTARY},
	ROTARY.merged({movement = ManipulationProfile.MOVEMENT_SPRING}),
	{rotation_mode = ManipulationProfile.ROTATION_FREE},
	ROTARY.merged({constraint_axis = Vector3.ZERO}),
	ROTARY.merged({minimum_angle = 1.0, maximum_angle = -1.0}),
	LINEAR.merged({minimum_distance = 1.0}),
]


func test_each_fault_is_reported_once_and_refuses_a_grip():
	for fault in faults:
		var item = place_item(AHEAD, fault)
		await _expect_invalid(item, str(fault))
		server(item).free()


func test_physics_movement_needs_a_rigid_body():
	var plaque = stage.place(WALL, stage.local.level, {position = AHEAD})
	var profile = with_profile({movement = PHYSICS}).values()[0]
	var manipulation = stage.place(
		func(): return ManipulationNode.new(), plaque, {profile = profile}
	)
	for copy in copies(manipulation):
		expect_error("RigidBody3D", copy.get_path())
	await settle()
	expect_answer(await grab(plaque), InteractionSystem.REJECT_UNAVAILABLE)


func test_mending_the_profile_allows_grips():
	var item = place_item(AHEAD, {maximum_hands = 3})
	await _expect_invalid(item, "three hands")
	item.manipulation.profile.maximum_hands = 1
	expect_eq(item.manipulation.validate_setup(), "")
	expect_answer(await grab(item), ACCEPTED)


func test_spoiling_the_profile_drops_the_item_from_both_hands():
	await add_hands()
	var bar = await hold_bar({movement = PHYSICS})
	var endings = watch(server(bar).manipulation.grip_ended)
	bar.manipulation.profile.allow_scaling = true
	await settle()
	var cancelled = InteractionSystem.RELEASE_CANCELLED
	expect_eq(endings.all("reason"), [cancelled, cancelled], "endings")
	expect_free(bar)
	expect_posed(bar, MIDDLE)


func test_swapping_in_an_invalid_profile_drops_the_item():
	var item = await hold_item(AHEAD)
	var endings = watch(server(item).manipulation.grip_ended)
	configure(item, with_profile({maximum_hands = 3}))
	await settle()
	expect_dropped(endings, InteractionSystem.RELEASE_CANCELLED)
	expect_free(item)


func test_changing_the_movement_in_the_hand_leaves_the_body_as_authored():
	var item = await add_item(AHEAD, {}, {linear_damp = 0.5})
	for movement in [PHYSICS, DIRECT]:
		expect_answer(await grab(item), ACCEPTED)
		item.manipulation.profile.movement = movement
		await settle()
		await drop()
		expect_free(item)
		expect_posed(item, AHEAD)
		expect_eq([server(item).gravity_scale, server(item).linear_damp], [0.0, 0.5])


func test_numbers_must_be_finite():
	var checked = 0
	var point = GripPoint.new()
	for object in [ManipulationProfile.new(), point]:
		for property in ClassDB.class_get_property_list(object.get_class(), true):
			if property.type == TYPE_FLOAT:
				_expect_refused(object, property.name, NAN, "finite")
				_expect_refused(object, property.name, INF, "finite")
				checked += 1
	_expect_refused(ManipulationProfile.new(), "constraint_axis", Vector3.INF, "finite")
	_expect_refused(point, "socket_offset", Transform3D(Basis(), Vector3.INF), "finite")
	expect_more(checked, 15, "properties checked")
	point.free()


func test_choices_must_be_known():
	var profile = ManipulationProfile.new()
	for property in ["movement", "grip_selection", "two_hand_pivot", "post_throw_behavior"]:
		_expect_refused(profile, property, 9, "constants")
	_expect_refused(profile, "constraint", -1, "constants")
	var point = GripPoint.new()
	for property in ["source", "allowed_hand"]:
		_expect_refused(point, property, 9, "constants")
	point.free()


func _expect_invalid(item, what):
	for copy in copies(item):
		expect_error(copy.manipulation.get_path())
	await settle()
	expect(item.manipulation.validate_setup() != "", "a reason for " + what)
	expect_eq(await grab(item), InteractionSystem.REJECT_UNAVAILABLE, "answer for " + what)


func _expect_refused(object, property, value, text):
	var before = object.get(property)
	expect_error(property, text)
	object.set(property, value)
	expect_eq(object.get(property), before, property)
