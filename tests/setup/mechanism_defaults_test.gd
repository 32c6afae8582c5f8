extends TestCase
## The names and values of bows, spears, strikes, impacts and destructibles.

const DEFAULTS := {
	Bow =
	{
		arrow_group = &"interaction_arrow",
		string_rest_point = null,
		string_rest_local = Vector3(0, 0, 0.15),
		arrow_guide_local = Vector3(0, 0, -0.15),
		arrow_nock_point = &"",
		nock_radius = 0.18,
		maximum_draw = 0.55,
		minimum_shot_fraction = 0.1,
		maximum_lateral_offset = 0.35,
		full_draw_speed = 22.0,
		draw_exponent = 1.0,
	},
	SpearNode =
	{
		penetration_depth = 0.15,
		tip_contact_length = 0.4,
		minimum_embed_speed = 2.0,
		maximum_embed_angle = deg_to_rad(60.0),
		align_to_velocity = true,
		alignment_stiffness = 5.0,
	},
	StrikeNode =
	{
		edge_start = Vector3(-0.05, 0, -0.3),
		edge_end = Vector3(0.05, 0, -0.3),
		edge_radius = 0.02,
		minimum_speed = 1.2,
		required_target_group = &"",
		collision_mask = 0xFFFF_FFFF,
	},
	ImpactNode =
	{
		hit_sound = null,
		hit_sound_minimum_impulse = 1.5,
		hit_sound_cooldown = 0.15,
		apply_impact_damage = false,
		damage_per_impulse = 0.5,
		minimum_damage_impulse = 0.2,
		damage_type = &"",
	},
	DestructibleNode =
	{health = 50.0, damage_per_impulse = 1.0, minimum_impact_damage = 5.0, destroy_effect = null},
}
const SIGNALS := {
	Bow = {shot = "projectile velocity", draw_changed = "fraction", nocked_arrow_changed = "arrow"},
	SpearNode = {embedded_changed = "surface"},
	StrikeNode = {struck = "target hit speed"},
	ImpactNode =
	{impacted = "body impulse position", damage_dealt = "body amount damage_type instigator"},
	DestructibleNode = {health_changed = "health", destroyed = "position"},
}

var type: String


func variants():
	return combine({type = DEFAULTS.keys()})


func test_properties_have_their_documented_defaults():
	var node = ClassDB.instantiate(type)
	expect(node is Node3D, "a Node3D")
	var defaults = DEFAULTS[type].merged({broadcast_events = false})
	for property in defaults:
		expect(property in node, "%s to exist" % property)
		if defaults[property] is float:
			expect_near(node.get(property), defaults[property], 1e-6, property)
		else:
			expect_eq(node.get(property), defaults[property], property)
	node.free()


func test_signals_have_their_documented_parameters():
	for title in SIGNALS[type]:
		var parameters = ClassDB.class_get_signal(type, title).args.map(
			func(each): return each.name
		)
		expect_eq(parameters, SIGNALS[type][title].split(" "), title)


func test_numbers_survive_saving_a_scene():
	var numbers = DEFAULTS[type].keys().filter(func(key): return DEFAULTS[type][key] is float)
	var node = ClassDB.instantiate(type)
	for property in numbers:
		node.set(property, 0.75)
	var scene = PackedScene.new()
	scene.pack(node)
	var loaded = scene.instantiate()
	for property in numbers:
		expect_eq(loaded.get(property), 0.75, property)
	loaded.free()
	node.free()
