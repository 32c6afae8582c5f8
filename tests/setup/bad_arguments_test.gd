extends PlayCase
## A bad argument gets one clear error and changes nothing.

const BAD_NUMBERS: Array[float] = [NAN, INF, -INF]
const HAND_NUMBERS: Array[String] = [
	"trace_distance",
	"trace_radius",
	"near_radius",
	"tracking_loss_grace",
	"focus_update_hz",
	"pose_replication_hz",
	"max_origin_distance_override",
	"min_action_interval_override",
	"pose_timeout_override",
	"max_throw_speed_override",
	"max_angular_speed_override",
]


func test_a_velocity_that_is_not_finite_keeps_the_grip():
	var crate = await hold_crate()
	for bad in BAD_NUMBERS:
		for velocities in [[Vector3(bad, 0, 0), Vector3.ZERO], [Vector3.ZERO, Vector3(0, bad, 0)]]:
			expect_error("request_release", "finite", hand.get_path())
			var answer = await throw(velocities[0], velocities[1])
			expect_answer(answer, InteractionSystem.REJECT_INVALID_POSE)
	expect_held(crate)
	expect_answer(await drop(), ACCEPTED)


func test_a_hands_numbers_must_be_finite():
	for property in HAND_NUMBERS:
		for bad in BAD_NUMBERS:
			_expect_refused(hand, property, bad, ["finite", hand.get_path()])
	await hold_crate()


func test_a_hands_offsets_must_be_finite():
	var texts = ["finite", hand.get_path()]
	for bad in BAD_NUMBERS:
		_expect_refused(hand, "grab_offset", Vector3(0, bad, 0), texts)
		_expect_refused(hand, "palm_offset", Transform3D(Basis(), Vector3(0, bad, 0)), texts)
	await hold_crate()


func test_a_blend_time_must_be_finite():
	for bad in BAD_NUMBERS:
		_expect_refused(ManipulationProfile.new(), "blend_time", bad, ["finite"])


func test_an_unknown_choice_is_refused():
	_expect_refused(hand, "search_mode", 99, [hand.get_path()])
	_expect_refused(hand, "hand", -1, [hand.get_path()])
	_expect_refused(ManipulationProfile.new(), "alignment", 99, [])


func test_a_home_must_be_finite():
	var manipulation = server(await add_crate()).manipulation
	var bad_basis = Basis(Vector3(NAN, 0, 0), Vector3.UP, Vector3.BACK)
	for home in [Transform3D(Basis(), Vector3.INF), Transform3D(bad_basis, Vector3.ZERO)]:
		expect_error("set_home_transform", "finite", manipulation.get_path())
		manipulation.set_home_transform(home)
	expect_near(manipulation.get_home_transform(), Transform3D(Basis(), AHEAD))


func test_an_unknown_release_reason_keeps_the_grip():
	var crate = await hold_crate()
	expect_error("cancel_grip", hand.get_path())
	hand.cancel_grip(99)
	await settle()
	expect_held(crate)


func test_an_unknown_rejection_has_no_sentence():
	expect_error("describe_rejection")
	expect_eq(InteractionSystem.describe_rejection(99), "")


func test_a_null_target_is_an_invalid_target():
	await add_gadget()
	for request in [hand.request_grab_target, hand.request_interaction_with]:
		tolerate_error(request.get_method())
		expect_answer(await ask(request.bind(null)), InteractionSystem.REJECT_INVALID_TARGET)
	expect_eq([hand.can_grab(null), hand.can_use(null)], [false, false])


func test_the_ledger_knows_nothing_of_null_or_loose_nodes():
	var loose = Node3D.new()
	for method in ["is_claimed", "find_hands", "find_claimant", "get_claimed_targets"]:
		tolerate_error(method, 2)
	for node in [null, loose]:
		expect_eq(InteractionSystem.is_claimed(node), false)
		expect_eq(InteractionSystem.find_hands(node), [])
		expect_eq(InteractionSystem.find_claimant(node), null)
		expect_eq(InteractionSystem.get_claimed_targets(node), [])
	loose.free()


func test_a_hand_squashed_flat_never_spoils_its_item():
	var crate = await hold_crate()
	hand.basis = Basis.from_scale(Vector3.ZERO)
	await settle()
	for copy in copies(crate):
		expect(copy.global_transform.is_finite(), "a finite transform")
	hand.basis = Basis()
	await settle()
	expect_everywhere_at(crate, Transform3D(Basis(), AHEAD))


func _expect_refused(object, property, value, texts):
	var before = object.get(property)
	expect_error.callv([property] + texts)
	object.set(property, value)
	expect_eq(object.get(property), before, property)
