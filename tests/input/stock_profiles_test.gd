extends "input_case.gd"
## The profiles that ship with the addon: what they hold, and that a mouse can work each.

const FOLDER := "res://addons/interaction_system/profiles/"
const AUTHORED := ManipulationProfile.GRIP_SELECTION_AUTHORED
const MIDPOINT := ManipulationProfile.PIVOT_MIDPOINT
## How each differs from the defaults.
const PROFILES := {
	"rigid_object": {movement = ManipulationProfile.MOVEMENT_PHYSICS, grip_selection = AUTHORED},
	"symmetric_object": {grip_selection = AUTHORED, two_hand_pivot = MIDPOINT},
	"inspect_object":
	{
		two_hand_pivot = MIDPOINT,
		allow_scaling = true,
		simulate_on_release = false,
		allow_throw = false,
	},
	"spatial_panel":
	{
		grip_selection = AUTHORED,
		two_hand_pivot = MIDPOINT,
		allow_scaling = true,
		minimum_scale = 0.6,
		maximum_scale = 1.8,
		simulate_on_release = false,
		allow_throw = false,
	},
	"single_hand": {maximum_hands = 1},
	"bow_body":
	{
		grip_selection = AUTHORED,
		maximum_hands = 1,
		simulate_on_release = false,
		allow_throw = false,
	},
	"rotary_handle":
	{
		maximum_hands = 1,
		simulate_on_release = false,
		allow_throw = false,
		constraint = ManipulationProfile.CONSTRAINT_ROTARY,
	},
}

var title: String


func variants():
	return combine({mode = ["offline", "client"], title = PROFILES.keys()})


func test_it_is_valid_and_has_its_values():
	var item = await _add_item()
	expect_eq(item.manipulation.validate_setup(), "")
	var expected = with_profile(PROFILES[title])["manipulation.profile"]
	for property in ClassDB.class_get_property_list(&"ManipulationProfile", true):
		var key = property.name
		expect_eq(item.manipulation.profile.get(key), expected.get(key), key)


func test_a_mouse_takes_moves_and_throws_it():
	var item = await _add_item()
	var profile = item.manipulation.profile
	await _take(item, AHEAD + Vector3(0, 0.1, 0.15))
	if profile.constraint:
		await _scroll(6)
		expect_near(server(item).manipulation.get_handle_value(), PI / 2, 0.005)
	else:
		await _scroll(5)
		await _drag(Vector2(QUARTER_TURN, 0))
		await seconds(0.5)
		expect_near(server(item).global_position, AHEAD - hand.global_basis.z * 0.5, 0.01)
		expect_near(server(item).global_basis.z, Vector3.RIGHT, 0.1)
	if profile.allow_scaling:
		await _drag(Vector2.ZERO, 20)
		expect_near(server(item).manipulation.get_scale_factor(), profile.maximum_scale, 0.005)
	await _tap(_key(KEY_F))
	expect_empty()
	expect_eq(server(item).freeze, not profile.simulate_on_release, "freeze")
	var speed = input.throw_speed if profile.allow_throw else 0.0
	expect_near(server(item).linear_velocity.length(), speed, 0.1, "speed")


func _add_item():
	var profile = load(FOLDER + title + ".tres")
	var build = func():
		var item = CRATE.instantiate()
		if profile.grip_selection == AUTHORED:
			var point = GripPoint.new()
			point.position.z = 0.15
			item.add_child(point, true)
		return item
	return await add(build, AHEAD, {"manipulation.profile": profile})
