extends TestCase
## The defaults of prediction, interpolation and sharing, and the values that they refuse.

const SETTINGS := {
	"limits/stream_budget": 30000,
	"debug/simulated_lag": 0.0,
	"debug/simulated_jitter": 0.0,
	"debug/simulated_loss": 0.0,
}

var manipulation: ManipulationNode


func before_each():
	manipulation = ManipulationNode.new()


func after_each():
	manipulation.free()


func test_everything_is_predicted_and_the_delay_adapts():
	var hand = InteractorNode.new()
	expect_eq(hand.predict_grab, true)
	hand.free()
	expect_eq(manipulation.predict_physics_for_owner, true)
	expect_near(manipulation.owner_prediction_tolerance, 0.1, 1e-6)
	expect_near(manipulation.interpolation_delay, -1.0, 0.0)


func test_an_item_is_exclusive():
	var profile = ManipulationProfile.new()
	expect_eq(profile.sharing, ManipulationProfile.SHARING_EXCLUSIVE)
	expect_eq(
		[profile.SHARING_EXCLUSIVE, profile.SHARING_HAND_OVER, profile.SHARING_SHARED], [0, 1, 2]
	)


func test_the_budget_is_set_and_the_simulator_is_off():
	for setting in SETTINGS:
		var value = ProjectSettings.get_setting("interaction_system/" + setting)
		expect_near(value, SETTINGS[setting], 0.0, setting)


func test_clients_may_not_send_debug_commands():
	var setting = "interaction_system/debug/allow_remote_commands"
	expect_eq(ProjectSettings.property_get_revert(setting), false)


func test_a_tolerance_must_be_finite_and_not_negative():
	_expect_range(manipulation, "owner_prediction_tolerance", [0.0, 5.0], [-0.1, NAN, INF, -INF])


func test_a_delay_must_be_finite_and_at_most_a_second():
	_expect_range(manipulation, "interpolation_delay", [0.0, 1.0, -0.5], [1.1, NAN, INF, -INF])


func test_an_unknown_sharing_is_refused():
	_expect_range(ManipulationProfile.new(), "sharing", [1, 2], [-1, 3])


func _expect_range(object, property, good, bad):
	for value in good:
		object.set(property, value)
		expect_eq(object.get(property), value, property)
	for value in bad:
		expect_error(property)
		object.set(property, value)
		expect_eq(object.get(property), good.back(), property)
