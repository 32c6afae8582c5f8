extends TestCase
## A number of degrees where radians are meant.


func test_it_is_refused_and_a_full_turn_from_a_scene_is_not():
	for pair in [
		[InteractorNode.new(), "interaction_angle"],
		[InteractableNode.new(), "interaction_angle"],
		[Dock.new(), "alignment_tolerance"],
		[InteractionDesktopInput.new(), "turn_step"],
		[InteractionVRPlayer.new(), "snap_turn_angle"],
	]:
		pair[0].set(pair[1], 1.0)
		expect_error(pair[1], "radians", "45")
		pair[0].set(pair[1], 45)
		expect_eq(pair[0].get(pair[1]), 1.0, pair[1])
		pair[0].free()
	var hand = InteractorNode.new()
	hand.interaction_angle = 6.2831855
	expect_near(hand.interaction_angle, TAU)
	hand.free()
