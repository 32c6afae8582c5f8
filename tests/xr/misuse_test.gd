extends TestCase
## Bad values and wrong scenes get one clear error, and change nothing.


func test_an_input_needs_a_hand_under_a_controller():
	expect_error("InteractionXRInput must be a child of an InteractorNode")
	add_child(InteractionXRInput.new())
	var hand = InteractorNode.new()
	hand.add_child(InteractionXRInput.new())
	expect_error("under an XRController3D")
	add_child(hand)
	await frames(2)
	expect(hand.has_valid_tracking(), "the hand to be left alone")


func test_the_editor_is_told_what_to_fix():
	var controller = XRController3D.new()
	var hand = InteractorNode.new()
	var input = InteractionXRInput.new()
	controller.add_child(hand)
	hand.add_child(input)
	input.release_threshold = 0.8
	var warnings = input._get_configuration_warnings()
	if expect_eq(warnings.size(), 2, "warnings"):
		expect("tracker" in warnings[0] and "release_threshold" in warnings[1], "both fixes")
	controller.tracker = &"left_hand"
	input.release_threshold = 0.2
	expect_eq(input._get_configuration_warnings(), [], "warnings")
	controller.free()


func test_bad_numbers_are_refused():
	var input = InteractionXRInput.new()
	for property in ["haptic_strength", "press_threshold", "release_threshold"]:
		var before = input.get(property)
		for value in [NAN, -0.1, 1.5]:
			expect_error(property, "from 0 to 1", str(value))
			input.set(property, value)
		expect_eq(input.get(property), before, property)
	expect_error("pulse()", "nan")
	input.pulse(NAN, 0.1)
	input.free()
