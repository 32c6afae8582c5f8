extends TestCase
## The names and values that games are written against.

const LIMITS := {
	max_origin_distance = 5.0,
	min_action_interval = 0.08,
	pose_timeout = 0.75,
	max_throw_speed = 25.0,
	max_angular_speed = 10.0 * TAU,
}
const CONSTANTS := {
	ACTION = "INTERACT GRAB RELEASE",
	HAND = "ANY LEFT RIGHT",
	PHASE = "NONE HOLDING PENDING MOVING ACTING ENDING",
	RELEASE = "RELEASED TRACKING_LOST CANCELLED TARGET_INVALID RECENTERED HANDED_OVER",
	REJECT =
	(
		"NONE COOLDOWN INVALID_TARGET INVALID_POSE HAND_BUSY CLAIMED NOT_REACHABLE UNAVAILABLE"
		+ " BAD_ANGLE BAD_SIDE CONDITION_FAILED HOLD_TOO_SHORT CANCELLED"
	),
}
const PROFILE_CONSTANTS := {
	MOVEMENT = "DIRECT PHYSICS",
	GRIP_SELECTION = "FREE AUTHORED PREFER_AUTHORED",
	ALIGNMENT = "KEEP_OFFSET ALIGN",
	PIVOT = "PRIMARY MIDPOINT",
	CONSTRAINT = "NONE ROTARY LINEAR",
	POST_THROW = "SLEEP_WHEN_SETTLED DISABLE_AFTER_DELAY",
}
const DEFAULTS := {
	InteractorNode =
	{
		active = true,
		controller_peer = 0,
		pawn = null,
		eyes = null,
		search_mode = InteractorNode.SEARCH_RAY,
		trace_distance = 3.0,
		trace_radius = 0.0,
		near_radius = 0.15,
		required_tags = [],
		blocked_tags = [],
		required_groups = [],
		hand = InteractionSystem.HAND_ANY,
		palm_offset = Transform3D.IDENTITY,
		grab_offset = Vector3.ZERO,
		tracking_loss_grace = 0.25,
		focus_update_hz = 30.0,
		pose_replication_hz = 30.0,
		collision_mask = 0xFFFF_FFFF,
		follow_camera = false,
		distance_grab = false,
		interaction_angle = deg_to_rad(45.0),
		triggers = [],
		scorers = [],
		use_time = 0.0,
		nearby_radius = 0.0,
		view_scene = null,
		approach_speed = 3.0,
		query_data = null,
	},
	ManipulationNode = {profile = null, grab_enabled = true, tags = [], broadcast_events = false},
	InteractableNode =
	{
		enabled = true,
		state = &"",
		tags = [],
		broadcast_events = false,
		options = [],
		priority = 0,
		max_distance = -1.0,
		interaction_angle = -1.0,
		visible_conditions = [],
		usable_conditions = [],
		view_scene = null,
	},
	InteractionOption =
	{
		sub_text = "",
		icon = null,
		use_time = -1.0,
		interruption = InteractionOption.INTERRUPT_NONE,
		required_state = &"",
		next_state = &"",
		side_from = -PI,
		side_to = PI,
		approach_point = ^"",
		act_while_moving = false,
		allow_while_holding = false,
		conditions = [],
		cooldown = 0.0,
		max_uses = 0,
		ability = null,
		event_tag = &"",
	},
	InteractionAbility = {runs_on = InteractionAbility.RUNS_ON_TARGET},
	InteractionCondition = {failure_text = ""},
	InteractionScorer = {weight = 1.0},
	ManipulationProfile =
	{
		alignment = ManipulationProfile.ALIGNMENT_KEEP_OFFSET,
		blend_time = 0.1,
		simulate_on_release = true,
		allow_throw = true,
		movement = ManipulationProfile.MOVEMENT_DIRECT,
		grip_selection = ManipulationProfile.GRIP_SELECTION_FREE,
		maximum_hands = 2,
		two_hand_pivot = ManipulationProfile.PIVOT_PRIMARY,
		allow_scaling = false,
		minimum_scale = 0.25,
		maximum_scale = 4.0,
		post_throw_behavior = ManipulationProfile.POST_THROW_SLEEP_WHEN_SETTLED,
		physics_disable_delay = 5.0,
		linear_stiffness = 3000.0,
		linear_damping = 200.0,
		angular_stiffness = 2500.0,
		angular_damping = 200.0,
		maximum_force = 400.0,
		maximum_torque = 60.0,
		break_distance = 1.0,
		break_time = 0.75,
		constraint = ManipulationProfile.CONSTRAINT_NONE,
		constraint_axis = Vector3.FORWARD,
		minimum_angle = 0.0,
		maximum_angle = 2.0 * TAU,
		minimum_distance = 0.0,
		maximum_distance = 0.3,
		detents = 0,
		return_speed = 0.0,
	},
	GripPoint =
	{
		source = GripPoint.SOURCE_COMPONENT,
		socket_node = null,
		socket_name = &"",
		socket_offset = Transform3D.IDENTITY,
		fallback_to_component = false,
		radius = 0.2,
		allowed_hand = InteractionSystem.HAND_ANY,
		allow_first_hand = true,
		allow_second_hand = true,
		priority = 0,
	},
	GrabTargetNode = {maximum_hands = 1, grab_enabled = true, tags = []},
	Dock =
	{
		required_group = &"interaction_part",
		capture_radius = 0.12,
		alignment_tolerance = deg_to_rad(35.0),
		initial_occupant = null,
		locked = false,
		snap_time = 0.1,
		return_on_drop = false,
	},
}


func test_constants_are_numbered_from_zero():
	_expect_numbered("InteractionSystem", CONSTANTS)
	_expect_numbered("ManipulationProfile", PROFILE_CONSTANTS)
	_expect_numbered("GripPoint", {SOURCE = "COMPONENT SOCKET"})
	_expect_numbered("InteractorNode", {SEARCH = "RAY NEAR CONE"})
	_expect_numbered("InteractionOption", {INTERRUPT = "NONE ON_RELEASE ON_SECOND_PRESS"})
	_expect_numbered("InteractionAbility", {RUNS_ON = "TARGET INSTIGATOR"})


func test_properties_have_their_documented_defaults():
	for type in DEFAULTS:
		var object = ClassDB.instantiate(type)
		for property in DEFAULTS[type]:
			var expected = DEFAULTS[type][property]
			expect(property in object, "%s.%s to exist" % [type, property])
			if expected is float:
				expect_near(object.get(property), expected, 1e-6, property)
			else:
				expect_eq(object.get(property), expected, property)
		if object is Node:
			object.free()


func test_limits_are_project_settings():
	var limits = LIMITS.merged(
		{distance_tolerance = 0.25, angle_tolerance = deg_to_rad(10.0), approach_timeout = 5.0}
	)
	for limit in limits:
		var value = ProjectSettings.get_setting("interaction_system/limits/" + limit)
		expect_near(value, limits[limit], 1e-4, limit)


func test_holds_are_not_skipped():
	expect_eq(ProjectSettings.get_setting("interaction_system/accessibility/skip_holds"), false)
	expect_eq(ProjectSettings.get_setting("interaction_system/accessibility/haptic_strength"), 1.0)


func test_a_hand_follows_the_project_limit_unless_it_overrides_it():
	var hand = InteractorNode.new()
	for limit in LIMITS:
		expect_near(hand.get(limit + "_override"), -1.0, 0.0, limit + "_override")
		for case in [[0.5, 0.5], [0.0, 0.0], [-1.0, LIMITS[limit]]]:
			hand.set(limit + "_override", case[0])
			expect_near(hand.call("get_" + limit), case[1], 1e-4, limit)
	hand.free()


func test_settings_survive_saving_a_scene():
	var settings = {trace_distance = 7.0, required_tags = ["Item"], pose_timeout_override = 2.0}
	var hand = InteractorNode.new()
	Stage.apply(hand, settings)
	var scene = PackedScene.new()
	scene.pack(hand)
	var loaded = scene.instantiate()
	for property in settings:
		expect_eq(loaded.get(property), settings[property], property)
	loaded.free()
	hand.free()


func _expect_numbered(type, constants):
	for prefix in constants:
		var names = constants[prefix].split(" ")
		for value in names.size():
			var constant = "%s_%s" % [prefix, names[value]]
			expect(ClassDB.class_has_integer_constant(type, constant), constant)
			expect_eq(ClassDB.class_get_integer_constant(type, constant), value, constant)
